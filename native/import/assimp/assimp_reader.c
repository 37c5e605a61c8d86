/* Reading a model with Assimp, and saying what in it cannot be used. */
#include "import/assimp/reader.h"

#include "base/error.h"
#include "import/assimp/conversion.h"
#include "import/report.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

/* Normals, welding and ordering are done later, the same way for every format. */
static const unsigned STEPS = aiProcess_Triangulate | aiProcess_GlobalScale |
                              aiProcess_GenUVCoords | aiProcess_ValidateDataStructure;

static bool check_source(const char *name) {
  source file;
  if (!source_read(name, &file)) {
    return false;
  }
  bool cut_short = assimp_is_cut_short(name, &file);
  if (cut_short) {
    fail(LL_FAILED, "the file is cut short: it ends after %zu bytes", file.size);
  }
  free(file.bytes);
  return !cut_short;
}

static const struct aiScene *read_scene(const char *name) {
  struct aiPropertyStore *options = aiCreatePropertyStore();
  aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
  aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);

  const struct aiScene *scene =
      aiImportFileExWithProperties(name, STEPS, source_file_system(name), options);
  aiReleasePropertyStore(options);

  const char *companion = source_companion_problem();
  if (!scene && companion) {
    fail(LL_FAILED, "it needs %s", companion);
  } else if (!scene && strstr(aiGetErrorString(), "contains no faces")) {
    fail(LL_FAILED, "it has a mesh with no triangles; point clouds are not imported");
  } else if (!scene) {
    const char *reason = aiGetErrorString();
    fail(LL_FAILED, "the model is damaged, cut short or of an unknown type (%.*s)",
         (int)strcspn(reason, "\r\n"), reason);
  } else if (companion) {
    report_warning("its materials are missing, because it needs %s", companion);
  }
  return scene;
}

static void report_left_out(unsigned count, const char *what) {
  if (count > 0) {
    report_warning("%s are not imported (it has %u)", what, count);
  }
}

bool assimp_read(const char *name, scene *out) {
  const struct aiScene *from = check_source(name) ? read_scene(name) : NULL;
  if (!from) {
    return false;
  }

  *out = (scene){.smooths_normals = true};
  conversion self = {from, out, source_has_extension(name, "fbx"), NULL};
  assimp_convert_materials(&self);
  bool converted = assimp_convert_nodes(&self);
  if (converted) {
    assimp_convert_meshes(&self);
    assimp_convert_clips(&self);
    report_left_out(from->mNumCameras, "cameras");
    report_left_out(from->mNumLights, "lights");
  }
  aiReleaseImport(from);
  return converted;
}
