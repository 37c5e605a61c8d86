/* Where objects and attachments are stored, and walking a hierarchy. Nothing here recurses. */
#include "scene/storage.h"

pool node_pool = POOL(node, "object", POOL_MAX_CAPACITY, NULL);
node_details *all_node_details;
pool attachment_pool = POOL(attachment_data, "component", POOL_MAX_CAPACITY, NULL);
placement *all_placements;

node *node_next(const node *self, const node *top, bool descend) {
  if (descend && self->first_child) {
    return node_at(self->first_child);
  }
  for (; self != top && self->parent; self = node_at(self->parent)) {
    if (details_of(self)->next_sibling) {
      return node_at(details_of(self)->next_sibling);
    }
  }
  return NULL;
}

bool node_inside(const node *self, const node *top) {
  while (self != top && self->parent) {
    self = node_at(self->parent);
  }
  return self == top;
}
