/* The turns that a world takes in a frame, and one step of it. */
#include "physics/character.h"
#include "physics/contact_events.h"
#include "physics/forces.h"
#include "physics/interpolation.h"
#include "physics/joints.h"
#include "physics/platforms.h"
#include "physics/riders.h"
#include "physics/sync.h"
#include "physics/world.h"

static const float SHORTEST_STEP = 1e-6f, LONGEST_STEP = 1e3f;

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

ll_status ll_physics_begin_step(ll_physics physics) {
  world_data *world = pool_get(&world_pool, physics);
  if (!world) {
    return LL_STALE;
  }
  interpolation_stop_all(world);
  world->updating = false;
  platforms_begin_step(world);
  world->stepping = true;
  return LL_OK;
}

static void move_object(body_data *body) {
  ll_pose pose = body->pose;
  if (body->desc.motion == LL_MOTION_DYNAMIC) {
    bullet_body_read_pose(body->bullet, &pose);
  }
  interpolation_extend(body, &pose);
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
  contact_events_report(self);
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
  self->report = (ll_physics_report){self->contact_events, self->broken,
                                     arrlen(self->contact_events), arrlen(self->broken)};
  return &self->report;
}

ll_status ll_physics_blend(ll_physics physics, float fraction) {
  world_data *world = pool_get(&world_pool, physics);
  if (!world) {
    return LL_STALE;
  }
  world->updating = true;
  world->blended = fminf(fmaxf(fraction, world->blended), 1);
  interpolation_show_all(world);
  return LL_OK;
}

ll_status ll_physics_show_riders(ll_physics physics, float seconds) {
  world_data *world = pool_get(&world_pool, physics);
  if (!world) {
    return LL_STALE;
  }
  riders_show(world, seconds);
  return LL_OK;
}
