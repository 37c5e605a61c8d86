/* Catching up with what has happened to objects, meshes and settings. */
#include "physics/sync.h"

#include "physics/bodies.h"
#include "physics/colliders.h"
#include "physics/meshes.h"
#include "physics/platforms.h"

void link_destroy(object_link *self) {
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
  pool_remove(&link_pool, self);
}

/* Bodies go first, because a collider's size depends on its body's scale. */
static void follow_disturbed(world_data *world) {
  for (ptrdiff_t index = 0; index < arrlen(world->disturbed); index++) {
    object_link *link = pool_find(&link_pool, world->disturbed[index]);
    bool needed = link->body || arrlen(link->colliders) || link->path.watched;
    if (!ll_object_alive(link->object) || !needed) {
      link_destroy(link);
    } else if (link->body) {
      body_follow(link->body);
    }
  }

  for (ptrdiff_t index = 0; index < arrlen(world->disturbed); index++) {
    object_link *link = pool_find(&link_pool, world->disturbed[index]);
    if (link) {
      /* Those made ahead, under the hidden root, are disturbed again as they are shown. */
      ptrdiff_t count = ll_object_active(link->object) ? arrlen(link->colliders) : 0;
      for (ptrdiff_t each = 0; each < count; each++) {
        collider_follow(pool_find(&collider_pool, link->colliders[each]));
      }
      link->disturbed = false;
    }
  }
  list_truncate(world->disturbed, 0);
}

void world_sync(world_data *world) {
  ll_scene_update(world->scene);
  meshes_refresh(world);
  platforms_notice(world);
  follow_disturbed(world);
  bodies_build_stale(world);
  meshes_sweep(world);
}
