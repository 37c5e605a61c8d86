/* A physics world: making it and what is in it, its settings, and its end. */
#include "physics/world.h"

#include "physics/bodies.h"
#include "physics/colliders.h"
#include "physics/joints.h"
#include "physics/meshes.h"
#include "physics/sync.h"

pool world_pool = POOL(world_data, "physics world", 1 << 12, ll_physics_destroy);

ll_physics ll_physics_create(ll_scene scene) {
  ll_object root = ll_scene_root(scene);
  world_data *self = root ? pool_add(&world_pool) : NULL;
  if (!self) {
    return 0;
  }
  self->scene = scene;
  self->root = root;
  self->step = self->frame = 1;
  self->bullet = bullet_world_create();
  return self->item.handle;
}

void ll_physics_destroy(ll_physics physics) {
  world_data *self = pool_find(&world_pool, physics);
  if (!self) {
    return;
  }
  while (arrlen(self->joints)) {
    ll_joint_destroy(arrlast(self->joints));
  }
  POOL_EACH (object_link, link, &link_pool) {
    if (link->world == self) {
      link_destroy(link);
    }
  }
  meshes_sweep(self);
  bullet_world_destroy(self->bullet);

  void *lists[] = {self->disturbed, self->stale, self->movers,     self->joints,
                   self->released,  self->pairs, self->last_pairs, self->contact_events,
                   self->broken,    self->hits,  self->platforms,  self->forced,
                   self->characters};
  for (size_t index = 0; index < sizeof lists / sizeof *lists; index++) {
    arrfree(lists[index]);
  }
  pool_remove(&world_pool, self);
}

ll_status ll_physics_set_gravity(ll_physics physics, const float *gravity) {
  world_data *self = pool_get(&world_pool, physics);
  if (!self) {
    return LL_STALE;
  }
  if (!numbers_finite(gravity, 3)) {
    return fail(LL_INVALID, "gravity must be made of finite numbers");
  }
  self->gravity = vector_of(gravity);
  bullet_world_set_gravity(self->bullet, gravity);
  return LL_OK;
}

ll_status ll_physics_set_iterations(ll_physics physics, int32_t iterations) {
  const world_data *self = pool_get(&world_pool, physics);
  if (!self) {
    return LL_STALE;
  }
  if (iterations < 1) {
    return fail(LL_INVALID, "physics needs at least one iteration");
  }
  bullet_world_set_iterations(self->bullet, iterations);
  return LL_OK;
}

ll_status ll_physics_set_layers_meet(ll_physics physics, uint32_t first, uint32_t second,
                                     bool meet) {
  world_data *self = pool_get(&world_pool, physics);
  if (!self) {
    return LL_STALE;
  }
  if (first >= LL_LAYER_COUNT || second >= LL_LAYER_COUNT) {
    return fail(LL_INVALID, "there are only %d layers", LL_LAYER_COUNT);
  }
  if (meet == !(self->apart[first] & 1u << second)) {
    return LL_OK;
  }

  self->apart[first] ^= 1u << second;
  self->apart[second] ^= first == second ? 0 : 1u << first;
  POOL_EACH (collider_data, each, &collider_pool) {
    bool affected = each->desc.layer == first || each->desc.layer == second;
    if (affected && each->body && each->link->world == self) {
      body_mark_stale(each->body);
    }
  }
  return LL_OK;
}

ll_body ll_body_create(ll_physics physics, ll_object object, const ll_body_desc *desc) {
  world_data *world = pool_get(&world_pool, physics);
  return world ? body_create(world, object, desc) : 0;
}

ll_collider ll_collider_create(ll_physics physics, ll_object object, const ll_collider_desc *desc) {
  world_data *world = pool_get(&world_pool, physics);
  return world ? collider_create(world, object, desc) : 0;
}

ll_joint ll_joint_create(ll_physics physics, ll_object object, const ll_joint_desc *desc) {
  world_data *world = pool_get(&world_pool, physics);
  return world ? joint_create(world, object, desc) : 0;
}
