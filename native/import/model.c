/* Reading a model with Assimp, and saying what in it cannot be used. */
#include "import/model.h"

#include "base/error.h"
#include "import/nesting.h"
#include "import/report.h"
#include "import/source.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

/* Normals, welding and ordering are done later, the same way for every format. */
static const unsigned STEPS = aiProcess_Triangulate | aiProcess_GlobalScale |
                              aiProcess_GenUVCoords | aiProcess_ValidateDataStructure;

static model_format format_of(const char *name) {
  if (source_has_extension(name, "gltf") || source_has_extension(name, "glb")) {
    return MODEL_GLTF;
  }
  return source_has_extension(name, "fbx") ? MODEL_FBX : MODEL_OTHER;
}

static bool glb_is_cut_short(const source *file) {
  struct {
    char magic[4];
    uint32_t version, size;
  } header = {0};
  memcpy(&header, file->bytes, file->size < sizeof header ? file->size : sizeof header);
  return memcmp(header.magic, "glTF", sizeof header.magic) == 0 && header.size > file->size;
}

/* A binary STL soon has a zero byte, which ends the text. */
static bool stl_is_cut_short(const source *file) {
  const char *text = (const char *)file->bytes;
  return strlen(text) == file->size && strstr(text, "facet") && !strstr(text, "endsolid");
}

/* Where the line after this one starts, with any kind of line end. NULL if there is none. */
static const char *next_line(const char *line) {
  line += strcspn(line, "\r\n");
  line += line[0] == '\r';
  line += line[0] == '\n';
  return line[0] ? line : NULL;
}

/* A text PLY has a line for each item of each element that its header counts. */
static bool ply_is_cut_short(const source *file) {
  const char *text = (const char *)file->bytes;
  const char *body = strstr(text, "end_header");
  const char *format = strstr(text, "format ascii");
  if (!body || !format || format > body) {
    return !body;
  }

  long missing = 0;
  for (const char *line = text; (line = next_line(line)) && line < body;) {
    bool counts = strncmp(line, "element ", strlen("element ")) == 0;
    const char *count = counts ? strchr(line + strlen("element "), ' ') : NULL;
    missing += count ? (int)strtol(count, NULL, 10) : 0;
  }
  for (const char *line = body; (line = next_line(line));) {
    missing--;
  }
  return missing > 0;
}

/* Refuses a file that is not all there, of which Assimp would make what it could, and a glTF
   that nests its JSON too deep. */
static bool check_source(const char *name) {
  source file;
  if (!source_read(name, &file)) {
    return false;
  }
  bool cut_short = glb_is_cut_short(&file) ||
                   (source_has_extension(name, "stl") && stl_is_cut_short(&file)) ||
                   (source_has_extension(name, "ply") && ply_is_cut_short(&file));
  if (cut_short) {
    fail(LL_FAILED, "the file is cut short: it ends after %zu bytes", file.size);
  }
  bool trimmed = false;
  bool usable =
      !cut_short && (format_of(name) != MODEL_GLTF || nesting_check_gltf(&file, &trimmed));
  if (trimmed) {
    source_replace_model(file);
  } else {
    free(file.bytes);
  }
  return usable;
}

static const struct aiScene *read_scene(const char *name, float scale) {
  struct aiPropertyStore *options = aiCreatePropertyStore();
  aiSetImportPropertyFloat(options, AI_CONFIG_GLOBAL_SCALE_FACTOR_KEY, scale);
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

static void report_unsupported(const struct aiScene *scene) {
  report_left_out(scene->mNumCameras, "cameras");
  report_left_out(scene->mNumLights, "lights");
}

bool model_cook(const char *name, model_settings settings, cooked_writer *writer,
                json *description) {
  const struct aiScene *scene = check_source(name) ? read_scene(name, settings.scale) : NULL;
  if (!scene) {
    return false;
  }

  model self = {scene, format_of(name), writer, description, name, settings.scale, NULL, 0};
  bool cooked = model_cook_nodes(&self, settings.z_is_up);
  if (cooked) {
    model_cook_materials(&self);
    model_cook_deformers(&self);
    model_cook_clips(&self);
    report_unsupported(scene);
  }
  free((void *)self.nodes);
  aiReleaseImport(scene);
  return cooked;
}
