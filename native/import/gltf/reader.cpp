/* The adapter between the importer and the code that reads glTF. */
#include "import/gltf/reader.h"

#include "import/gltf/parts.h"

extern "C" {
#include "base/error.h"
}

gltf_result gltf_read(const char *name, scene *out) {
  try {
    gltf::document file = gltf::load(name);
    gltf::reading self = {name, file, *out, {}, {}, {}, {}, {}, {}};
    out->extras = gltf::keep_extras(file.top_extras);
    gltf::read_nodes(self);
    gltf::read_materials(self);
    gltf::read_meshes(self);
    gltf::read_clips(self);
    return GLTF_READ;
  } catch (const gltf::version_1 &) {
    return GLTF_VERSION_1;
  } catch (const gltf::damaged &failure) {
    fail(LL_FAILED, "the model is damaged, cut short or of an unknown type (%s)", failure.what());
  } catch (const std::bad_alloc &) {
    fail(LL_FAILED, "there is not enough memory to import it");
  } catch (const std::exception &failure) {
    fail(LL_FAILED, "%s", failure.what());
  }
  return GLTF_FAILED;
}
