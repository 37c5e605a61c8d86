/* A model's tree of nodes, stood upright, and the whole model as one placed set of meshes. */
#include "base/error.h"
#include "import/model.h"
#include "import/nesting.h"
#include "import/report.h"

#include <assimp/cimport.h>
#include <cglm/cglm.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The cooked mesh of the last node that began with a given Assimp mesh. */
typedef struct shared_mesh {
  const struct aiNode *node;
  model_mesh cooked;
} shared_mesh;

typedef struct walk {
  model *model;
  shared_mesh *meshes;
  cooked_placement *placements;
  uint32_t placement_count;
} walk;

/* Assimp's matrices lie row by row, and cglm's column by column. */
static void from_assimp(const struct aiMatrix4x4 *rows, mat4 matrix) {
  memcpy(matrix, rows, sizeof(mat4));
  glm_mat4_transpose(matrix);
}

static bool is_identity(mat4 matrix) {
  for (int column = 0; column < 4; column++) {
    for (int row = 0; row < 4; row++) {
      if (!glm_eq(matrix[column][row], column == row)) {
        return false;
      }
    }
  }
  return true;
}

static int fbx_setting(const struct aiMetadata *settings, const char *key, int usual) {
  for (unsigned index = 0; settings && index < settings->mNumProperties; index++) {
    if (strcmp(settings->mKeys[index].data, key) == 0 &&
        settings->mValues[index].mType == AI_INT32) {
      return *(const int32_t *)settings->mValues[index].mData;
    }
  }
  return usual;
}

/* The turn from an FBX file's axes to Y up. */
static void fbx_axes(const struct aiMetadata *settings, mat4 turn) {
  static const char *const keys[3][2] = {
      {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};

  glm_mat4_zero(turn);
  turn[3][3] = 1;
  for (int ours = 0; ours < 3; ours++) {
    unsigned theirs = fbx_setting(settings, keys[ours][0], ours);
    turn[theirs % 3][ours] = fbx_setting(settings, keys[ours][1], 1) < 0 ? -1 : 1;
  }
  if (glm_mat4_det(turn) == 0) {
    report_warning("its axes make no sense, so Y is taken for up");
    glm_mat4_identity(turn);
  }
}

/* A node's name, or "" where Assimp made one up from its place in the file. */
static const char *name_of(const struct aiNode *node) {
  static const char *const made_up[] = {"nodes[", "nodes_", "$ColladaAutoName$", "defaultobject"};
  for (size_t index = 0; index < sizeof made_up / sizeof *made_up; index++) {
    if (strncmp(node->mName.data, made_up[index], strlen(made_up[index])) == 0) {
      return "";
    }
  }
  return node->mName.data[0] == '<' ? "" : node->mName.data;
}

/* Unlike the usual decompositions, this keeps the rotation of a node that is scaled flat. */
static void write_transform(json *out, mat4 matrix) {
  vec3 scale;
  mat3 axes;
  glm_mat4_pick3(matrix, axes);
  float sign = glm_mat3_det(axes) < 0 ? -1 : 1;
  for (int axis = 0; axis < 3; axis++) {
    scale[axis] = glm_vec3_norm(axes[axis]) * (axis == 0 ? sign : 1);
    glm_vec3_scale(axes[axis], scale[axis] != 0 ? 1 / scale[axis] : 0, axes[axis]);
  }
  for (int axis = 0; axis < 3; axis++) {
    if (scale[axis] == 0) {
      glm_vec3_cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3], axes[axis]);
    }
  }

  versor rotation;
  glm_mat3_quat(axes, rotation);
  glm_quat_normalize(rotation);
  json_numbers(out, "position", matrix[3], 3);
  json_numbers(out, "rotation", rotation, 4);
  json_numbers(out, "scale", scale, 3);
}

static bool add_mesh(walk *self, const struct aiNode *node, mat4 world) {
  shared_mesh *mesh = &self->meshes[node->mMeshes[0]];
  if (!mesh->node || mesh->node->mNumMeshes != node->mNumMeshes ||
      memcmp(mesh->node->mMeshes, node->mMeshes, node->mNumMeshes * sizeof(unsigned)) != 0) {
    *mesh = (shared_mesh){.node = node};
    if (!model_cook_mesh(self->model, node, &mesh->cooked)) {
      return false;
    }
  }
  if (mesh->cooked.section == 0) {
    return true;
  }

  char geometry[17];
  snprintf(geometry, sizeof geometry, "%016" PRIx64, mesh->cooked.geometry);
  json_number(self->model->description, "mesh", mesh->cooked.section);
  json_string(self->model->description, "geometry", geometry);
  if (mesh->cooked.deformation) {
    json_number(self->model->description, "deformation", mesh->cooked.deformation);
  }

  self->placements =
      reallocate(self->placements, self->placement_count + 1, sizeof *self->placements);
  cooked_placement *placement = &self->placements[self->placement_count++];
  placement->section = mesh->cooked.section;
  memcpy(placement->matrix, world, sizeof placement->matrix);
  return true;
}

/* Where a node hangs. Nodes are numbered from 1, and 0 is no parent. */
typedef struct branch {
  mat4 world;
  uint32_t parent, depth;
} branch;

static bool add_children(walk *self, const struct aiNode *node, branch *below);

static bool add_node(walk *self, const struct aiNode *node, const char *name, mat4 local,
                     branch *above) {
  model *whole = self->model;
  whole->nodes = reallocate((void *)whole->nodes, whole->node_count + 1, sizeof(struct aiNode *));
  whole->nodes[whole->node_count++] = node;

  branch below = {.parent = whole->node_count, .depth = above->depth + 1};
  glm_mat4_mul(above->world, local, below.world);
  if (!nesting_check_node(below.depth)) {
    return false;
  }
  if (!isfinite(glm_mat4_det(below.world))) {
    fail(LL_FAILED, "the node '%s' has a transform that is not finite", name);
    return false;
  }

  json *out = self->model->description;
  json_open(out, NULL, '{');
  json_string(out, "name", name);
  if (above->parent) {
    json_number(out, "parent", above->parent);
  }
  write_transform(out, local);
  bool added = node->mNumMeshes == 0 || add_mesh(self, node, below.world);
  json_close(out, '}');
  return added && add_children(self, node, &below);
}

static bool add_children(walk *self, const struct aiNode *node, branch *below) {
  for (unsigned index = 0; index < node->mNumChildren; index++) {
    const struct aiNode *child = node->mChildren[index];
    mat4 local;
    from_assimp(&child->mTransformation, local);
    if (!add_node(self, child, name_of(child), local, below)) {
      return false;
    }
  }
  return true;
}

/* Assimp wraps most files in a root of its own, which is kept only if it does something. */
static bool add_root(walk *self, bool z_is_up) {
  const struct aiScene *scene = self->model->scene;
  const struct aiNode *root = scene->mRootNode;

  /* An FBX's root has no transform in the file. Some versions of Assimp give it this turn, but
     only if there are meshes, and without checking the axes. */
  mat4 local;
  if (self->model->format == MODEL_FBX) {
    fbx_axes(scene->mMetaData, local);
  } else {
    from_assimp(&root->mTransformation, local);
  }

  mat4 turn = GLM_MAT4_IDENTITY_INIT;
  if (z_is_up) {
    glm_mat4_copy((mat4){{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}, turn);
  }

  /* A glTF's own root may be animated, which would undo a turn that was folded into it. */
  branch top = {.world = GLM_MAT4_IDENTITY_INIT};
  if (self->model->format == MODEL_GLTF && scene->mNumAnimations && z_is_up) {
    static struct aiNode wrapper = {.mNumChildren = 1};
    wrapper.mChildren = (struct aiNode **)&scene->mRootNode;
    return add_node(self, &wrapper, "Root", turn, &top);
  }

  glm_mat4_mul(turn, local, local);
  if (self->model->format == MODEL_GLTF && strcmp(root->mName.data, "ROOT") != 0) {
    return add_node(self, root, name_of(root), local, &top);
  }
  if (root->mNumMeshes > 0 || !is_identity(local)) {
    return add_node(self, root, root->mNumMeshes > 0 ? "" : "Root", local, &top);
  }
  return add_children(self, root, &top);
}

bool model_cook_nodes(model *self, bool z_is_up) {
  walk state = {.model = self, .meshes = allocate(self->scene->mNumMeshes, sizeof(shared_mesh))};
  json_open(self->description, "nodes", '[');
  bool cooked = add_root(&state, z_is_up);
  json_close(self->description, ']');

  if (cooked && state.placement_count == 0 && self->scene->mNumAnimations == 0) {
    fail(LL_FAILED, "the model has no triangles");
    cooked = false;
  }
  json_number(self->description, "whole",
              cooked_add(self->writer, COOKED_ASSEMBLY, state.placements,
                         state.placement_count * sizeof *state.placements));
  free(state.placements);
  free(state.meshes);
  return cooked;
}
