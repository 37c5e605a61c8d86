/* Showing moving objects between two steps, without the simulation ever seeing it. */
#include "physics/world.h"

#include <string.h>

/* Keeps sums of products finite, however objects are placed and nested. */
static const float FARTHEST = 1e9f;

/* Takes in what a script has set since the object was last shown. Position and rotation are
   separate, so that turning a character does not pull it back to where it is drawn. */
static void adopt(body_data *body) {
  const ll_pose *set = ll_object_pose(body->site->object);
  trail *self = &body->trail;
  int32_t motion = body->desc.motion;
  bool steered = body->world->stepping && body->made_in != body->world->step;

  if (!numbers_equal(set->position, self->shown.position, 3)) {
    memcpy(self->current.position, set->position, sizeof set->position);
    if (!steered || motion != LL_MOTION_KINEMATIC) {
      memcpy(self->previous.position, set->position, sizeof set->position);
    }
  }
  if (!numbers_equal(set->rotation, self->shown.rotation, 4)) {
    store_rotation(rotation_of(set), &self->current);
    if (!steered || (motion != LL_MOTION_KINEMATIC && motion != LL_MOTION_CHARACTER)) {
      store_rotation(rotation_of(set), &self->previous);
    }
  }
  memcpy(self->current.scale, set->scale, sizeof set->scale);
  self->shown = *set;
}

static void show(body_data *body, const ll_pose *pose) {
  ll_object object = body->site->object;
  if (!same_place(pose, &body->trail.shown)) {
    const float *position = pose->position, *rotation = pose->rotation;
    ll_object_set_position(object, position[0], position[1], position[2]);
    ll_object_set_rotation(object, rotation[0], rotation[1], rotation[2], rotation[3]);
    body->trail.shown = *ll_object_pose(object);
  }
}

static ll_pose true_local_pose(ll_object object) {
  const site_data *site = site_find(object);
  if (site && site->body) {
    adopt(site->body);
    return site->body->trail.current;
  }
  return *ll_object_pose(object);
}

static ll_pose bounded(ll_pose pose) {
  glm_vec3_clamp(pose.position, -FARTHEST, FARTHEST);
  glm_vec3_clamp(pose.scale, -FARTHEST, FARTHEST);
  return pose;
}

ll_pose true_pose(const world_data *world, ll_object object, ll_object top) {
  top = top ? top : world->root;
  if (object == top) {
    return IDENTITY_POSE;
  }
  ll_pose pose = bounded(true_local_pose(object));
  for (object = ll_object_parent(object); object != top; object = ll_object_parent(object)) {
    ll_pose outer = bounded(true_local_pose(object));
    pose = bounded(pose_compose(&outer, &pose));
  }
  return pose;
}

void trail_start(body_data *body) {
  trail *self = &body->trail;
  self->previous = self->current = self->shown = *ll_object_pose(body->site->object);
  self->extended = false;
}

void trail_stop(body_data *body) {
  if (ll_object_alive(body->site->object)) {
    adopt(body);
    show(body, &body->trail.current);
    trail_start(body);
  }
}

void trail_extend(body_data *body, const ll_pose *pose) {
  ll_object object = body->site->object, parent = ll_object_parent(object);
  if (parent == body->world->root) {
    show(body, pose);
  } else {
    ll_pose outer = true_pose(body->world, parent, 0);
    ll_pose local = pose_relative(&outer, pose);
    show(body, &local);
  }
  body->trail.current = body->trail.shown;
  body->trail.extended = true;
  body->pose = true_pose(body->world, object, 0);
}

/* A sleeper has nothing to blend, whatever scripts do to it. */
static bool at_rest(const body_data *body) {
  return body->desc.motion == LL_MOTION_DYNAMIC && !body->trail.extended;
}

ll_status ll_physics_begin_step(ll_physics physics) {
  world_data *world = pool_get(&world_pool, physics);
  if (!world) {
    return LL_STALE;
  }
  for (ptrdiff_t index = 0; index < arrlen(world->movers); index++) {
    body_data *body = pool_find(&body_pool, world->movers[index]);
    if (!at_rest(body)) {
      trail_stop(body);
    }
  }
  world->stepping = true;
  return LL_OK;
}

static void blend(body_data *body, float fraction) {
  adopt(body);
  const ll_pose *from = &body->trail.previous, *to = &body->trail.current;
  ll_pose pose = *to;
  if (fraction < 1 && !numbers_equal(from->position, to->position, 3)) {
    store_vector(glms_vec3_lerp(vector_of(from->position), vector_of(to->position), fraction),
                 pose.position);
  }
  if (fraction < 1 && !numbers_equal(from->rotation, to->rotation, 4)) {
    store_rotation(glms_quat_nlerp(rotation_of(from), rotation_of(to), fraction), &pose);
  }
  show(body, &pose);
}

ll_status ll_physics_blend(ll_physics physics, float fraction) {
  world_data *world = pool_get(&world_pool, physics);
  if (!world) {
    return LL_STALE;
  }
  world->blended = fminf(fmaxf(fraction, world->blended), 1);
  for (ptrdiff_t index = 0; index < arrlen(world->movers); index++) {
    body_data *body = pool_find(&body_pool, world->movers[index]);
    if (body->desc.interpolate && !at_rest(body) && ll_object_alive(body->site->object)) {
      blend(body, world->blended);
    }
  }
  return LL_OK;
}
