/* A model's tree of nodes. */
#include "import/assimp/conversion.h"
#include "import/base/nesting.h"
#include "import/base/report.h"

#include <cglm/cglm.h>
#include <string.h>

void assimp_matrix(const struct aiMatrix4x4 *rows, mat4 matrix) {
  memcpy(matrix, rows, sizeof(mat4));
  glm_mat4_transpose(matrix);
}

const char *assimp_node_name(const struct aiNode *node) {
  return scene_node_name(node->mName.data);
}

static bool count_nodes(const struct aiNode *node, uint32_t depth, uint32_t *count) {
  bool fits = nesting_check_node(depth);
  (*count)++;
  for (unsigned index = 0; fits && index < node->mNumChildren; index++) {
    fits = count_nodes(node->mChildren[index], depth + 1, count);
  }
  return fits;
}

static void add_node(conversion *self, const struct aiNode *from, const char *name,
                     scene_node *parent) {
  self->sources[self->to->node_count] = from;
  scene_node *node = &self->to->nodes[self->to->node_count++];
  *node = scene_new_node(name, parent);

  mat4 local;
  assimp_matrix(&from->mTransformation, local);
  if (!scene_node_set_matrix(node, (const float(*)[4])local)) {
    report_warning("the shear of '%s' is not imported", node->name);
  }

  for (unsigned index = 0; index < from->mNumChildren; index++) {
    add_node(self, from->mChildren[index], assimp_node_name(from->mChildren[index]), node);
  }
}

bool assimp_convert_nodes(conversion *self) {
  uint32_t count = 0;
  if (!count_nodes(self->from->mRootNode, 0, &count)) {
    return false;
  }
  scene *to = self->to;
  to->nodes = scene_allocate(count + 1, sizeof(scene_node));
  self->sources = scene_allocate(count + 1, sizeof(struct aiNode *));
  const struct aiNode *root = self->from->mRootNode;
  if (self->is_gltf && strcmp(root->mName.data, "ROOT") != 0) {
    static const struct aiNode holder = {.mTransformation = {.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1}};
    add_node(self, &holder, "Root", NULL);
    to->top = to->nodes + 1;
    add_node(self, root, assimp_node_name(root), to->nodes);
  } else {
    add_node(self, root, root->mNumMeshes > 0 ? "" : "Root", NULL);
  }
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
