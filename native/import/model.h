/* Cooking a model. lua/engine/assets/kinds/model.lua reads the description that this writes. */
#pragma once

#include "cooked/motion.h"
#include "cooked/writer.h"
#include "import/json_text.h"

#include <assimp/scene.h>
#include <cglm/types.h>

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
  const char *name;
  float scale;
  const struct aiNode **nodes; /* those cooked so far, in order */
  uint32_t node_count;
} model;

typedef struct model_settings {
  float scale;
  bool z_is_up;
} model_settings;

/* Cooks the model `name`, in the current folder, adding members to an open JSON object. */
bool model_cook(const char *name, model_settings settings, cooked_writer *writer,
                json *description);

/* Its steps, which add "nodes" and "whole"; "materials" and "images"; "deformers"; and "clips". */
bool model_cook_nodes(model *self, bool z_is_up);
void model_cook_materials(const model *self);
void model_cook_deformers(const model *self);
void model_cook_clips(const model *self);

/* The number, from 1, of the node of that name that is closest kin to `near`; 0 for none. */
uint32_t model_find_node(const model *self, const struct aiNode *near, const char *name);

typedef struct model_mesh {
  uint32_t section;     /* stays 0 if there are no triangles */
  uint32_t deformation; /* its section, or 0 */
  uint64_t geometry;    /* a hash of the shape */
} model_mesh;

/* Cooks the meshes of a node as one. */
bool model_cook_mesh(const model *self, const struct aiNode *node, model_mesh *cooked);

/* The skin and morph targets of a node's meshes, whose vertices are counted one after another. */
typedef struct deformation {
  cooked_deformation header;
  const struct aiBone **bones;
  const struct aiMesh *morphed; /* the mesh with the most targets */
  vec4 *rows;                   /* NULL if the meshes are rigid */
  uint32_t *twins;              /* for each vertex, the first that is deformed alike */
} deformation;

deformation deformation_read(const model *self, const struct aiNode *node);
/* Adds a section for vertices that came from these. */
uint32_t deformation_cook(const deformation *self, cooked_writer *writer, const uint32_t *sources,
                          uint32_t count);
void deformation_free(deformation *self);

/* The one UV set that is kept of a mesh: that of its colour map. */
unsigned model_uv_set(const model *self, const struct aiMesh *mesh);

/* Whether the format stores colours as amounts of light, not as sRGB. */
static inline bool model_has_linear_colors(const model *self) {
  return self->format != MODEL_OTHER;
}
