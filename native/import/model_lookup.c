/* Finding a node by the name that a bone or a clip gives it. */
#include "import/model.h"

#include <string.h>

static const struct aiNode *find_below(const struct aiNode *node, const char *name) {
  const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
  for (unsigned index = 0; !found && index < node->mNumChildren; index++) {
    found = find_below(node->mChildren[index], name);
  }
  return found;
}

uint32_t model_find_node(const model *self, const struct aiNode *near, const char *name) {
  const struct aiNode *found = NULL;
  for (; near && !found; near = near->mParent) {
    found = find_below(near, name);
  }
  uint32_t number = self->node_count;
  while (number > 0 && self->nodes[number - 1] != found) {
    number--;
  }
  return number;
}
