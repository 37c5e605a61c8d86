/* Cooking a model. lua/engine/assets/kinds/model.lua reads the description that this writes. */
#pragma once

#include "cooked/writer.h"
#include "import/base/json_text.h"
#include "import/base/scene.h"

#include <cglm/types.h>

typedef struct model {
  const scene *scene;
  cooked_writer *writer;
  json *description;
  float scale;         /* for every length */
  uint32_t first_node; /* 1 if the scene's first is left out */
} model;

/* Cooks the model `name`, in the current folder, adding members to an open JSON object.
   `unit` multiplies its lengths, as the option `scale` does. */
bool model_cook(const char *name, float unit, cooked_writer *writer, json *description);

/* Its steps, which add "nodes" and "whole"; "materials"; "images"; "deformers"; and "clips". */
bool model_cook_nodes(const model *self);
void model_cook_materials(const model *self);
void model_cook_images(const model *self);
void model_cook_deformers(const model *self);
void model_cook_clips(const model *self);

/* Adds "light" and "camera" to a node's open object, as a scene file stores components. */
void model_write_components(const model *self, const scene_node *node);

/* The colliders made so far, for other nodes with the same mesh. It starts as NULL. */
typedef struct shared_shapes shared_shapes;

/* Adds "colliders" to the open object of a node that has any. */
void model_write_colliders(const model *self, const scene_node *node, shared_shapes **shared);
void model_free_colliders(shared_shapes *shared);

/* Adds a linear colour as a file stores one. */
void model_write_color(const model *self, const char *key, const float *color, float alpha);

/* The number of a cooked node, from 1; 0 for none. */
static inline uint32_t model_node_number(const model *self, const scene_node *node) {
  return node ? (uint32_t)(node - self->scene->nodes) + 1 - self->first_node : 0;
}

typedef struct model_mesh {
  uint32_t section;     /* stays 0 if there are no triangles */
  uint32_t deformation; /* its section, or 0 */
  uint32_t *variants;   /* a section for each of the scene's, or NULL if they change nothing */
  uint64_t geometry;    /* a hash of the shape */
} model_mesh;

bool model_cook_mesh(const model *self, const scene_node *node, model_mesh *cooked);

/* The skin and morph targets of a node's mesh, whose primitives' vertices are counted in turn. */
typedef struct deformation {
  cooked_deformation header;
  const scene_skin *skin;
  float scale;
  vec4 *rows;      /* NULL if the mesh is rigid */
  uint32_t *twins; /* for each vertex, the first that is deformed alike */
} deformation;

deformation deformation_read(const model *self, const scene_node *node);
/* Adds a section for vertices that came from these. */
uint32_t deformation_cook(const deformation *self, cooked_writer *writer, const uint32_t *sources,
                          uint32_t count);
void deformation_free(deformation *self);
