/* Which objects have physics, and catching up with what has happened to them. */
#include "physics/world.h"
#include "scene/watch.h"

pool site_pool = POOL(site_data, "physical object", 1 << 20, NULL);

/* By the object's slot. */
static ll_handle sites[POOL_MAX_CAPACITY];

void list_remove(ll_handle *list, ll_handle handle) {
  for (ptrdiff_t index = arrlen(list) - 1; index >= 0; index--) {
    if (list[index] == handle) {
      arrdel(list, index);
      return;
    }
  }
}

site_data *site_find(ll_object object) {
  site_data *self = pool_find(&site_pool, sites[handle_index(object)]);
  return self && self->object == object ? self : NULL;
}

void site_disturb(site_data *self) {
  if (!self->disturbed) {
    self->disturbed = true;
    arrput(self->world->disturbed, self->item.handle);
  }
}

static void notice(ll_object object) {
  site_data *self = site_find(object);
  if (self) {
    site_disturb(self);
  }
}

void sites_disturb_below(ll_object top) {
  for (ll_object each = top; each; each = ll_object_next(each, top)) {
    notice(each);
  }
}

ll_status world_expect_object(const world_data *world, ll_object object) {
  ll_object top = object;
  while (ll_object_parent(top)) {
    top = ll_object_parent(top);
  }
  const site_data *site = site_find(object);
  if (top == object || top != world->root || (site && site->world != world)) {
    return fail(LL_INVALID, "the object is gone, or belongs to another scene or physics world");
  }
  return LL_OK;
}

site_data *site_claim(world_data *world, ll_object object) {
  if (world_expect_object(world, object) != LL_OK) {
    return NULL;
  }
  site_data *self = site_find(object);
  if (!self) {
    self = pool_add(&site_pool);
  }
  if (self) {
    self->world = world;
    self->object = object;
    sites[handle_index(object)] = self->item.handle;
    object_watch(object, notice);
    site_disturb(self);
  }
  return self;
}

void site_destroy(site_data *self) {
  while (arrlen(self->colliders)) {
    collider_destroy(pool_find(&collider_pool, arrlast(self->colliders)));
  }
  if (self->body) {
    body_destroy(self->body);
  }
  if (self->path.keys) {
    list_remove(self->world->platforms, self->item.handle);
  }
  arrfree(self->path.keys);
  arrfree(self->colliders);
  pool_remove(&site_pool, self);
}

/* Bodies go first, because a collider's size depends on its body's scale. */
static void follow_disturbed(world_data *world) {
  for (ptrdiff_t index = 0; index < arrlen(world->disturbed); index++) {
    site_data *site = pool_find(&site_pool, world->disturbed[index]);
    bool needed = site->body || arrlen(site->colliders) || site->path.watched;
    if (!ll_object_alive(site->object) || !needed) {
      site_destroy(site);
    } else if (site->body) {
      body_follow(site->body);
    }
  }

  for (ptrdiff_t index = 0; index < arrlen(world->disturbed); index++) {
    site_data *site = pool_find(&site_pool, world->disturbed[index]);
    if (site) {
      for (ptrdiff_t each = 0; each < arrlen(site->colliders); each++) {
        collider_follow(pool_find(&collider_pool, site->colliders[each]));
      }
      site->disturbed = false;
    }
  }
  list_truncate(world->disturbed, 0);
}

void world_sync(world_data *world) {
  ll_scene_update(world->scene);
  meshes_refresh(world);
  platforms_notice(world);
  follow_disturbed(world);

  for (ptrdiff_t index = 0; index < arrlen(world->stale); index++) {
    body_data *body = pool_find(&body_pool, world->stale[index]);
    if (body) {
      body_build(body);
    }
  }
  list_truncate(world->stale, 0);
  meshes_sweep(world);
}
