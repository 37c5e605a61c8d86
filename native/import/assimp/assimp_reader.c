/* Reading a model with Assimp. */
#include "import/assimp/reader.h"

#include "base/error.h"
#include "import/assimp/conversion.h"
#include "import/base/report.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stb/stb_ds.h>
#include <string.h>

/* Normals, welding and ordering are done later, the same way for every format. */
static const unsigned STEPS =
    aiProcess_GlobalScale | aiProcess_GenUVCoords | aiProcess_ValidateDataStructure;

/* Assimp skips these lines without a word. */
static void report_skipped_lines(const char *obj) {
  if (strstr(obj, "\ncstype ")) {
    report_warning("its free-form curves and surfaces are not imported; convert them to polygons");
  }
  if (strstr(obj, "\n#MRGB ")) {
    report_warning("its ZBrush vertex colours are not imported");
  }
}

static bool convert(const char *name, const struct aiScene *from, char **libraries, scene *out) {
  bool is_gltf = source_has_extension(name, "gltf") || source_has_extension(name, "glb");
  if (is_gltf) {
    report_warning("the shaders, skins and clips of glTF 1.0 are not imported; export it as 2.0");
  }
  conversion self = {from, out, NULL, is_gltf};
  out->smooths_normals = !is_gltf;
  assimp_convert_images(from, out);
  assimp_convert_materials(&self);
  for (ptrdiff_t index = 0; index < arrlen(libraries); index++) {
    assimp_read_mtl(&self, libraries[index]);
  }
  if (!assimp_convert_nodes(&self)) {
    return false;
  }
  assimp_convert_meshes(&self);
  assimp_convert_clips(&self);
  assimp_report_left_out(from->mNumCameras, "cameras");
  assimp_report_left_out(from->mNumLights, "lights");
  return true;
}

bool assimp_read(const char *name, const source *file, scene *out) {
  if (assimp_is_cut_short(name, file)) {
    fail(LL_FAILED, "the file is cut short: it ends after %zu bytes", file->size);
    return false;
  }
  bool is_obj = source_has_extension(name, "obj");
  if (is_obj) {
    report_skipped_lines((const char *)file->bytes);
  }

  char **libraries = NULL;
  const struct aiScene *from = assimp_import(name, file, STEPS, is_obj ? &libraries : NULL);
  bool converted = from && convert(name, from, libraries, out);
  aiReleaseImport(from);
  arrfree(libraries);
  return converted;
}
