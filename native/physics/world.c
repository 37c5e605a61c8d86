/* A physics world, and one step of it. */
#include "physics/world.h"

pool world_pool = POOL(world_data, "physics world", 1 << 12, ll_physics_destroy);

static const float SHORTEST_STEP = 1e-6f, LONGEST_STEP = 1e3f;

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
  POOL_EACH (site_data, site, &site_pool) {
    if (site->world == self) {
      site_destroy(site);
    }
  }
  meshes_sweep(self);
  bullet_world_destroy(self->bullet);

  void *lists[] = {self->disturbed, self->stale,   self->movers,    self->joints, self->meshes,
                   self->touching,  self->touched, self->touches,   self->broken, self->hits,
                   self->platforms, self->forced,  self->characters};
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
    if (affected && each->body && each->site->world == self) {
      body_mark_stale(each->body);
    }
  }
  return LL_OK;
}

ll_status ll_physics_begin_frame(ll_physics physics, double seconds, double owed) {
  world_data *self = pool_get(&world_pool, physics);
  if (!self) {
    return LL_STALE;
  }
  if (!(seconds >= 0 && isfinite(seconds) && isfinite(owed))) {
    return fail(LL_INVALID, "a frame cannot last %g seconds, with %g owed", seconds, owed);
  }

  platforms_end_frame(self);
  self->updating = false;
  self->frame++;
  self->frame_seconds = seconds;
  self->now += seconds;
  self->clock = self->now - owed;
  return LL_OK;
}

static void move_object(body_data *body) {
  ll_pose pose = body->pose;
  if (body->desc.motion == LL_MOTION_DYNAMIC) {
    bullet_body_read_pose(body->bullet, &pose);
  }
  trail_extend(body, &pose);
}

/* A body inside another goes where the step left it, not where the outer one would carry it. So
   outer ones move first, and inner ones are put in place even while they sleep. */
static void move_objects(world_data *self) {
  uint32_t deepest = 0;
  for (uint32_t depth = 0; depth <= deepest; depth++) {
    for (ptrdiff_t index = 0; index < arrlen(self->movers); index++) {
      body_data *body = pool_find(&body_pool, self->movers[index]);
      deepest = body->depth > deepest ? body->depth : deepest;
      if (body->depth == depth && body->desc.motion != LL_MOTION_KINEMATIC &&
          (depth || bullet_body_stepped(body->bullet))) {
        move_object(body);
      }
    }
  }
}

ll_status ll_physics_step(ll_physics physics, float seconds) {
  world_data *self = pool_get(&world_pool, physics);
  if (!self) {
    return LL_STALE;
  }
  if (!(seconds >= SHORTEST_STEP && seconds <= LONGEST_STEP)) {
    return fail(LL_INVALID, "physics cannot take a step of %g seconds", seconds);
  }

  self->updating = false;
  platforms_advance(self, seconds);
  world_sync(self);
  self->stepping = false;
  list_truncate(self->characters, 0);
  for (ptrdiff_t index = 0; index < arrlen(self->movers); index++) {
    body_data *body = pool_find(&body_pool, self->movers[index]);
    if (body->desc.motion == LL_MOTION_CHARACTER) {
      character_prepare(body);
      arrput(self->characters, body->item.handle);
    }
  }

  forces_apply(self);
  joints_fasten(self, seconds);
  bullet_world_step(self->bullet, seconds);
  move_objects(self);
  for (ptrdiff_t index = 0; index < arrlen(self->characters); index++) {
    character_step(pool_find(&body_pool, self->characters[index]), seconds);
  }
  platforms_end_step(self);
  riders_find_supports(self);
  joints_report(self);
  touches_report(self);
  self->step++;
  self->blended = 0;
  self->step_seconds = seconds;
  return LL_OK;
}

const ll_physics_report *ll_physics_last_report(ll_physics physics) {
  world_data *self = pool_get(&world_pool, physics);
  if (!self) {
    return NULL;
  }
  self->report =
      (ll_physics_report){self->touches, self->broken, arrlen(self->touches), arrlen(self->broken)};
  return &self->report;
}
