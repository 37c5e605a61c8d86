/* A model's tree of nodes. */
#include "import/assimp/conversion.h"
#include "import/nesting.h"
#include "import/report.h"

#include <cglm/cglm.h>
#include <string.h>

void assimp_matrix(const struct aiMatrix4x4 *rows, mat4 matrix) {
  memcpy(matrix, rows, sizeof(mat4));
  glm_mat4_transpose(matrix);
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
  static const char *const made_up[] = {"$ColladaAutoName$", "defaultobject"};
  for (size_t index = 0; index < sizeof made_up / sizeof *made_up; index++) {
    if (strncmp(node->mName.data, made_up[index], strlen(made_up[index])) == 0) {
      return "";
    }
  }
  return node->mName.data[0] == '<' ? "" : node->mName.data;
}

static bool count_nodes(const struct aiNode *node, uint32_t depth, uint32_t *count) {
  bool fits = nesting_check_node(depth);
  (*count)++;
  for (unsigned index = 0; fits && index < node->mNumChildren; index++) {
    fits = count_nodes(node->mChildren[index], depth + 1, count);
  }
  return fits;
}

static void add_node(conversion *self, const struct aiNode *from, scene_node *parent) {
  const char *root_name = from->mNumMeshes > 0 ? "" : "Root";
  self->sources[self->to->node_count] = from;
  scene_node *node = &self->to->nodes[self->to->node_count++];
  *node = scene_new_node(parent ? scene_text(name_of(from)) : root_name, parent);

  /* An FBX's root has no transform in the file. Some versions of Assimp give it this turn, but
     only if there are meshes, and without checking the axes. */
  mat4 local;
  if (self->is_fbx && !parent) {
    fbx_axes(self->from->mMetaData, local);
  } else {
    assimp_matrix(&from->mTransformation, local);
  }
  if (!scene_node_set_matrix(node, (const float(*)[4])local)) {
    report_warning("the shear of '%s' is not imported", node->name);
  }

  for (unsigned index = 0; index < from->mNumChildren; index++) {
    add_node(self, from->mChildren[index], node);
  }
}

bool assimp_convert_nodes(conversion *self) {
  uint32_t count = 0;
  if (!count_nodes(self->from->mRootNode, 0, &count)) {
    return false;
  }
  self->to->nodes = scene_allocate(count, sizeof(scene_node));
  self->sources = scene_allocate(count, sizeof(struct aiNode *));
  add_node(self, self->from->mRootNode, NULL);
  return true;
}

static const struct aiNode *find_below(const struct aiNode *node, const char *name) {
  const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
  for (unsigned index = 0; !found && index < node->mNumChildren; index++) {
    found = find_below(node->mChildren[index], name);
  }
  return found;
}

scene_node *assimp_find_node(const conversion *self, const struct aiNode *near, const char *name) {
  const struct aiNode *found = NULL;
  for (; near && !found; near = near->mParent) {
    found = find_below(near, name);
  }
  for (uint32_t index = 0; found && index < self->to->node_count; index++) {
    if (self->sources[index] == found) {
      return &self->to->nodes[index];
    }
  }
  return NULL;
}
