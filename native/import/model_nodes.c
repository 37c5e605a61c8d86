/* A model's tree of nodes, and the whole model as one placed set of meshes. */
#include "base/error.h"
#include "import/base/nesting.h"
#include "import/model.h"

#define typeof __typeof__ /* for stb_ds.h */
#include <cglm/cglm.h>
#include <inttypes.h>
#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

/* What a node has from those above it. */
typedef struct branch {
  mat4 world;
  uint32_t depth;
  bool hidden;
} branch;

typedef struct mesh_key {
  const scene_mesh *mesh;
  const scene_skin *skin;
} mesh_key;

typedef struct shared_mesh {
  mesh_key key;
  model_mesh value;
} shared_mesh;

typedef struct walk {
  const model *model;
  branch *branches; /* one for each node */
  shared_mesh *meshes;
  shared_shapes *colliders;
  cooked_placement *placements;
  bool has_content;
} walk;

static branch *branch_of(const walk *self, const scene_node *node) {
  return &self->branches[node - self->model->scene->nodes];
}

static bool place_node(const walk *self, const scene_node *node) {
  branch top = {.world = GLM_MAT4_IDENTITY_INIT};
  branch *above = node->parent ? branch_of(self, node->parent) : &top;
  branch *own = branch_of(self, node);

  mat4 local;
  scene_node_matrix(node, local);
  glm_vec3_scale(local[3], self->model->scale, local[3]);
  glm_mat4_mul(above->world, local, own->world);
  own->depth = above->depth + (model_node_number(self->model, node) > 0);
  own->hidden = above->hidden || node->hidden;
  if (!isfinite(glm_mat4_det(own->world))) {
    fail(LL_FAILED, "the node '%s' has a transform that is not finite", node->name);
    return false;
  }
  return nesting_check_node(own->depth);
}

static void place_mesh(walk *self, const scene_node *node, uint32_t section) {
  cooked_placement placement = {.section = section};
  memcpy(placement.matrix, branch_of(self, node)->world, sizeof placement.matrix);
  arrput(self->placements, placement);
}

static void write_mesh(const model *self, const model_mesh *mesh) {
  json *out = self->description;
  char geometry[17];
  snprintf(geometry, sizeof geometry, "%016" PRIx64, mesh->geometry);
  json_number(out, "mesh", mesh->section);
  json_string(out, "geometry", geometry);
  if (mesh->deformation) {
    json_number(out, "deformation", mesh->deformation);
  }

  if (mesh->variants) {
    json_open(out, "variants", '[');
    for (uint32_t index = 0; index < self->scene->variant_count; index++) {
      json_open(out, NULL, '{');
      json_number(out, "mesh", mesh->variants[index]);
      json_close(out, '}');
    }
    json_close(out, ']');
  }
}

static bool add_mesh(walk *self, const scene_node *node) {
  mesh_key key = {node->mesh, node->skin};
  ptrdiff_t known = hmgeti(self->meshes, key);
  model_mesh mesh = known < 0 ? (model_mesh){0} : self->meshes[known].value;
  if (known < 0) {
    if (!model_cook_mesh(self->model, node, &mesh)) {
      return false;
    }
    hmput(self->meshes, key, mesh);
  }

  if (mesh.section) {
    self->has_content = true;
    write_mesh(self->model, &mesh);
  }
  if (mesh.section && !node->undrawn && !branch_of(self, node)->hidden) {
    place_mesh(self, node, mesh.section);
  }
  return true;
}

static bool add_node(walk *self, const scene_node *node) {
  json *out = self->model->description;
  json_open(out, NULL, '{');
  json_string(out, "name", node->name);
  if (model_node_number(self->model, node->parent)) {
    json_number(out, "parent", model_node_number(self->model, node->parent));
  }

  vec3 position;
  glm_vec3_scale((float *)node->position, self->model->scale, position);
  json_numbers(out, "position", position, 3);
  json_numbers(out, "rotation", node->rotation, 4);
  json_numbers(out, "scale", node->scale, 3);
  if (node->kept_scale != 0) {
    json_open(out, "kept", '{');
    json_numbers(out, "turn", node->kept_turn, 4);
    json_number(out, "scale", node->kept_scale);
    json_close(out, '}');
  }
  if (node->hidden) {
    json_boolean(out, "hidden", true);
  }
  if (node->extras) {
    json_verbatim(out, "extras", node->extras);
  }

  model_write_components(self->model, node);
  self->has_content = self->has_content || node->light || node->camera || node->extras;
  bool added = !node->mesh || add_mesh(self, node);
  if (added && node->collider) {
    self->has_content = self->has_content || !node->mesh;
    model_write_colliders(self->model, node, &self->colliders);
  }
  json_close(out, '}');
  return added;
}

bool model_cook_nodes(const model *self) {
  const scene *read = self->scene;
  walk state = {.model = self,
                .branches = allocate(read->node_count, sizeof(branch)),
                .has_content = read->clip_count > 0};
  bool cooked = true;
  for (uint32_t index = 0; cooked && index < read->node_count; index++) {
    cooked = place_node(&state, &read->nodes[index]);
  }

  json_open(self->description, "nodes", '[');
  for (uint32_t index = self->first_node; cooked && index < read->node_count; index++) {
    cooked = add_node(&state, &read->nodes[index]);
  }
  json_close(self->description, ']');
  if (cooked && !state.has_content) {
    fail(LL_FAILED, "the model has no triangles");
    cooked = false;
  }

  json_number(self->description, "whole",
              cooked_add(self->writer, COOKED_ASSEMBLY, state.placements,
                         arrlenu(state.placements) * sizeof *state.placements));
  arrfree(state.placements);
  hmfree(state.meshes);
  model_free_colliders(state.colliders);
  free(state.branches);
  return cooked;
}
