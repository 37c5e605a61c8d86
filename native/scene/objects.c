/* The object hierarchy. Nothing here recurses, so depth costs no stack. */
#include "base/error.h"
#include "platform/heap.h"
#include "scene/storage.h"

#include <stdlib.h>
#include <string.h>

#define SAME_PLACE(view, field, type, member)                                                      \
  _Static_assert(offsetof(view, field) == offsetof(type, member), #view " mirrors " #type)
_Static_assert(sizeof(ll_object_slot) == sizeof(node), "ll_object_slot mirrors node");
SAME_PLACE(ll_object_slot, pose, node, pose);
SAME_PLACE(ll_object_slot, moved, node, moved);
SAME_PLACE(ll_object_slot, active, node, active);
SAME_PLACE(ll_object_slot, parent, node, parent);
SAME_PLACE(ll_object_slot, scene, node, scene);
SAME_PLACE(ll_moved_slots, slots, scene_data, moved);
SAME_PLACE(ll_moved_slots, capacity, scene_data, moved_capacity);

ll_object_slot *ll_object_slots(void) {
  if (!node_pool.items) {
    pool_start(&node_pool, heap_map(node_pool.capacity * sizeof(node)));
    all_node_details = allocate(node_pool.capacity, sizeof(node_details));
    /* No handle is to match the slot that stands for none. */
    node_at(0)->item.handle = -1;
  }
  return (ll_object_slot *)node_pool.items;
}

static ll_object handle_at(uint32_t index) {
  return index ? node_at(index)->item.handle : 0;
}

/* The two links that point at a place among `parent`'s children. */
static uint32_t *link_after(node *parent, uint32_t previous) {
  return previous ? &details_of(node_at(previous))->next_sibling : &parent->first_child;
}

static uint32_t *link_before(node *parent, uint32_t next) {
  return next ? &details_of(node_at(next))->previous_sibling : &details_of(parent)->last_child;
}

static void link_child(node *self, node *parent, uint32_t before) {
  self->parent = node_index(parent);
  details_of(self)->next_sibling = before;
  details_of(self)->previous_sibling = *link_before(parent, before);
  *link_after(parent, details_of(self)->previous_sibling) = node_index(self);
  *link_before(parent, before) = node_index(self);
}

static void unlink_child(node *self) {
  node *parent = node_at(self->parent);
  *link_after(parent, details_of(self)->previous_sibling) = details_of(self)->next_sibling;
  *link_before(parent, details_of(self)->next_sibling) = details_of(self)->previous_sibling;
}

static void refresh_active(node *top) {
  bool changed = true;
  for (node *each = top; each; each = node_next(each, top, changed)) {
    bool active = each->enabled && node_at(each->parent)->active;
    changed = active != each->active;
    each->active = active;
    attachments_relist(each);
  }
}

/* The node, unless it is stale or a scene's root. */
static node *get_below_root(ll_object object, ll_status *status) {
  node *self = pool_get(&node_pool, object);
  *status = self ? LL_OK : LL_STALE;
  if (self && !self->parent) {
    *status = fail(LL_INVALID, "a scene's root cannot be changed");
    return NULL;
  }
  return self;
}

static void free_name(const node_details *details) {
  if (details->name != details->short_name) {
    free(details->name);
  }
}

/* `name` may be the one that it has. */
static void set_name(node_details *details, const char *name) {
  size_t size = strlen(name) + 1;
  char *copy = size <= sizeof details->short_name ? memmove(details->short_name, name, size)
                                                  : duplicate(name, size, 1);
  free_name(details);
  details->name = copy;
}

node *node_create(scene_data *scene, const char *name) {
  ll_object_slots();
  node *self = pool_add(&node_pool);
  if (self) {
    self->scene = scene;
    *details_of(self) = (node_details){0};
    set_name(details_of(self), name);
    self->enabled = self->active = true;
    self->pose = (ll_pose){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    self->world = (draw_transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  }
  return self;
}

void node_destroy(node *top) {
  node *each = top;
  while (each) {
    while (each->first_child) {
      each = node_at(each->first_child);
    }
    node *above = each == top ? NULL : node_at(each->parent);
    if (each->parent) {
      unlink_child(each);
    }
    if (each->watched) {
      node_tell_watcher(each);
    }
    attachments_destroy(each);
    free_name(details_of(each));
    each->moved = false;
    pool_remove(&node_pool, each);
    each = above;
  }
}

ll_object ll_object_create(ll_object parent, const char *name) {
  node *above = pool_get(&node_pool, parent);
  node *self = above ? node_create(above->scene, name) : NULL;
  if (!self) {
    return 0;
  }
  link_child(self, above, 0);
  self->active = above->active;
  node_mark_moved(self);
  return self->item.handle;
}

ll_status ll_object_destroy(ll_object object) {
  ll_status status;
  node *self = get_below_root(object, &status);
  if (self) {
    node_destroy(self);
  }
  return status;
}

bool ll_object_alive(ll_object object) {
  return pool_find(&node_pool, object) != NULL;
}

const char *ll_object_name(ll_object object) {
  const node *self = pool_get(&node_pool, object);
  return self ? details_of(self)->name : NULL;
}

ll_status ll_object_set_name(ll_object object, const char *name) {
  ll_status status;
  node *self = get_below_root(object, &status);
  if (self) {
    set_name(details_of(self), name);
  }
  return status;
}

bool ll_object_enabled(ll_object object) {
  const node *self = pool_find(&node_pool, object);
  return self && self->enabled;
}

bool ll_object_active(ll_object object) {
  const node *self = pool_find(&node_pool, object);
  return self && self->active;
}

ll_status ll_object_set_enabled(ll_object object, bool enabled) {
  ll_status status;
  node *self = get_below_root(object, &status);
  if (self) {
    self->enabled = enabled;
    refresh_active(self);
  }
  return status;
}

ll_object ll_object_parent(ll_object object) {
  const node *self = pool_find(&node_pool, object);
  return self ? handle_at(self->parent) : 0;
}

ll_object ll_object_first_child(ll_object object) {
  const node *self = pool_find(&node_pool, object);
  return self ? handle_at(self->first_child) : 0;
}

ll_object ll_object_last_child(ll_object object) {
  const node *self = pool_find(&node_pool, object);
  return self ? handle_at(details_of(self)->last_child) : 0;
}

ll_object ll_object_next_sibling(ll_object object) {
  const node *self = pool_find(&node_pool, object);
  return self ? handle_at(details_of(self)->next_sibling) : 0;
}

ll_object ll_object_previous_sibling(ll_object object) {
  const node *self = pool_find(&node_pool, object);
  return self ? handle_at(details_of(self)->previous_sibling) : 0;
}

ll_object ll_object_next(ll_object object, ll_object top) {
  const node *self = pool_find(&node_pool, object);
  const node *next = self ? node_next(self, pool_find(&node_pool, top), true) : NULL;
  return next ? next->item.handle : 0;
}

ll_object ll_object_find(ll_object top, const char *name) {
  const node *start = pool_find(&node_pool, top);
  const node *each = start ? node_next(start, start, true) : NULL;
  while (each && strcmp(details_of(each)->name, name) != 0) {
    each = node_next(each, start, true);
  }
  return each ? each->item.handle : 0;
}

ll_status ll_object_set_parent(ll_object object, ll_object parent, ll_object before) {
  ll_status status;
  node *self = get_below_root(object, &status);
  if (!self) {
    return status;
  }
  node *above = pool_get(&node_pool, parent);
  const node *next = before ? pool_get(&node_pool, before) : NULL;
  if (!above || (before && !next)) {
    return LL_STALE;
  }
  if (above->scene != self->scene) {
    return fail(LL_INVALID, "'%s' is in another scene than '%s'", details_of(above)->name,
                details_of(self)->name);
  }
  if (node_inside(above, self)) {
    return fail(LL_INVALID, "'%s' cannot go inside itself", details_of(self)->name);
  }
  if (next && (next == self || next->parent != node_index(above))) {
    return fail(LL_INVALID, "'%s' is not a sibling to go in front of", details_of(next)->name);
  }

  unlink_child(self);
  link_child(self, above, next ? node_index(next) : 0);
  node_mark_moved(self);
  refresh_active(self);
  return LL_OK;
}
