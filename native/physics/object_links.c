/* Which objects have physics, and which of those have been disturbed. */
#include "physics/object_links.h"

#include "scene/watch.h"

/* By the object's slot. */
static ll_handle links[POOL_MAX_CAPACITY];

object_link *link_find(ll_object object) {
  object_link *self = pool_find(&link_pool, links[handle_index(object)]);
  return self && self->object == object ? self : NULL;
}

void link_disturb(object_link *self) {
  if (!self->disturbed) {
    self->disturbed = true;
    arrput(self->world->disturbed, self->item.handle);
  }
}

static void notice(ll_object object) {
  object_link *self = link_find(object);
  if (self) {
    link_disturb(self);
  }
}

void links_disturb_below(ll_object top) {
  for (ll_object each = top; each; each = ll_object_next(each, top)) {
    notice(each);
  }
}

ll_status world_expect_object(const world_data *world, ll_object object) {
  ll_object top = object;
  while (ll_object_parent(top)) {
    top = ll_object_parent(top);
  }
  const object_link *link = link_find(object);
  bool is_inside = top == world->root || top == ll_scene_hidden_root(world->scene);
  if (top == object || !is_inside || (link && link->world != world)) {
    return fail(LL_INVALID, "the object is gone, or belongs to another scene or physics world");
  }
  return LL_OK;
}

object_link *link_claim(world_data *world, ll_object object) {
  if (world_expect_object(world, object) != LL_OK) {
    return NULL;
  }
  object_link *self = link_find(object);
  if (!self) {
    self = pool_add(&link_pool);
  }
  if (self) {
    self->world = world;
    self->object = object;
    links[handle_index(object)] = self->item.handle;
    object_watch(object, notice);
    link_disturb(self);
  }
  return self;
}

body_data *body_above(ll_object object) {
  for (; object; object = ll_object_parent(object)) {
    const object_link *link = link_find(object);
    if (link && link->body) {
      return link->body;
    }
  }
  return NULL;
}
