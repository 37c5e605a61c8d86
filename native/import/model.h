/* Cooking a model. lua/engine/assets/kinds/model.lua reads the description that this writes. */
#pragma once

#include "cooked/writer.h"
#include "import/json_text.h"

#include <assimp/scene.h>

typedef enum model_format {
  MODEL_GLTF,
  MODEL_FBX,
  MODEL_OTHER,
} model_format;

typedef struct model {
  const struct aiScene *scene;
  model_format format;
  cooked_writer *writer;
  json *description;
} model;

typedef struct model_settings {
  float scale;
  bool z_is_up;
} model_settings;

/* Cooks the model `name`, in the current folder, adding members to an open JSON object. */
bool model_cook(const char *name, model_settings settings, cooked_writer *writer,
                json *description);

/* Its steps. The first adds "nodes" and "whole", and the second "materials" and "images". */
bool model_cook_nodes(const model *self, bool z_is_up);
void model_cook_materials(const model *self);

/* Cooks the meshes of a node as one, and gives a hash of their shape. `section` stays 0 if they
   have no triangles. */
bool model_cook_mesh(const model *self, const struct aiNode *node, uint32_t *section,
                     uint64_t *geometry);

/* The one UV set that is kept of a mesh: that of its colour map. */
unsigned model_uv_set(const model *self, const struct aiMesh *mesh);

/* Whether the format stores colours as amounts of light, not as sRGB. */
static inline bool model_has_linear_colors(const model *self) {
  return self->format != MODEL_OTHER;
}
