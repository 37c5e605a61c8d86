/* Showing moving objects between two steps, without the simulation ever seeing it. */
#include "physics/stretch.h"

#include <string.h>

/* Keeps sums of products finite, however objects are placed and nested. */
static const float FARTHEST = 1e9f;

/* A character that a script moves by less than this, in metres, is nudged and not teleported. */
static const float NUDGE = 0.25f;

/* What a script sets, it has mostly worked out from what is shown. So each axis that it leaves
   alone goes on as it was, and a nudge does not pull a character back to where it is drawn. */
static void adopt_position(body_data *body, const float *set, bool steered) {
  trail *self = &body->trail;
  bool nudged = body->desc.motion == LL_MOTION_CHARACTER && !body->world->stepping &&
                glms_vec3_distance(vector_of(set), vector_of(self->shown.position)) < NUDGE;
  bool blended = steered && body->desc.motion == LL_MOTION_KINEMATIC;
  for (int axis = 0; axis < 3; axis++) {
    float *previous = &self->previous.position[axis], *current = &self->current.position[axis];
    float shown = self->shown.position[axis];
    if (set[axis] != shown) {
      *current = set[axis] + (nudged ? *current - shown : 0);
      *previous = blended ? *previous : set[axis] + (nudged ? *previous - shown : 0);
    }
  }
  if (!nudged) {
    body->lead = (lead){.teleported_in = body->world->step};
  }
}

static void adopt_rotation(body_data *body, versors set, bool steered) {
  trail *self = &body->trail;
  int32_t motion = body->desc.motion;
  if ((body->walker.turned || glms_vec3_norm2(body->lead.shown.turn) > 0) &&
      motion == LL_MOTION_CHARACTER && !body->world->stepping) {
    /* It keeps the part of its platform's turn that is not shown yet. */
    versors turn = glms_quat_mul(glms_quat_conjugate(rotation_of(&self->shown)), set);
    versors previous = glms_quat_mul(rotation_of(&self->previous), turn);
    versors current = glms_quat_mul(rotation_of(&self->current), turn);
    store_rotation(glms_quat_normalize(previous), &self->previous);
    store_rotation(glms_quat_normalize(current), &self->current);
    return;
  }

  body->lead.shown.turn = body->lead.excess.turn = GLMS_VEC3_ZERO;
  store_rotation(set, &self->current);
  if (!steered || (motion != LL_MOTION_KINEMATIC && motion != LL_MOTION_CHARACTER)) {
    store_rotation(set, &self->previous);
  }
}

/* Position and rotation are separate, so that turning a body does not pull it back. */
void trail_adopt(body_data *body) {
  const ll_pose *set = ll_object_pose(body->site->object);
  trail *self = &body->trail;
  bool steered = body->world->stepping && body->made_in != body->world->step;
  if (!numbers_equal(set->position, self->shown.position, 3)) {
    adopt_position(body, set->position, steered);
  }
  if (!numbers_equal(set->rotation, self->shown.rotation, 4)) {
    adopt_rotation(body, rotation_of(set), steered);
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

static ll_pose bounded(ll_pose pose) {
  glm_vec3_clamp(pose.position, -FARTHEST, FARTHEST);
  glm_vec3_clamp(pose.scale, -FARTHEST, FARTHEST);
  return pose;
}

ll_pose true_local_pose(ll_object object) {
  const site_data *site = site_find(object);
  if (site && site->body) {
    trail_adopt(site->body);
    return bounded(site->body->trail.current);
  }
  return bounded(*ll_object_pose(object));
}

static ll_pose stepped_local_pose(const world_data *world, ll_object object) {
  ll_pose pose = true_local_pose(object);
  const site_data *site = world->playing_back && world->platforms ? site_find(object) : NULL;
  if (site && site->path.keys) {
    memcpy(pose.position, site->path.played.position, sizeof pose.position);
    store_rotation(rotation_of(&site->path.played), &pose);
  }
  return pose;
}

ll_pose shown_pose(const world_data *world, ll_object object) {
  ll_pose pose = IDENTITY_POSE;
  for (; object != world->root; object = ll_object_parent(object)) {
    ll_pose outer = bounded(*ll_object_pose(object));
    pose = bounded(pose_compose(&outer, &pose));
  }
  return pose;
}

ll_pose true_pose(const world_data *world, ll_object object, ll_object top) {
  top = top ? top : world->root;
  if (object == top) {
    return IDENTITY_POSE;
  }
  ll_pose pose = stepped_local_pose(world, object);
  for (object = ll_object_parent(object); object != top; object = ll_object_parent(object)) {
    ll_pose outer = stepped_local_pose(world, object);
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
    trail_adopt(body);
    show(body, &body->trail.current);
    trail_start(body);
  }
}

void trail_extend(body_data *body, const ll_pose *pose) {
  ll_object object = body->site->object, parent = ll_object_parent(object);
  if (parent == body->world->root) {
    show(body, pose);
  } else {
    ll_pose local = pose_inside(body->world, parent, pose);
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
  world->updating = false;
  platforms_begin_step(world);
  world->stepping = true;
  return LL_OK;
}

bool trail_is_blended(const body_data *body) {
  return body->desc.interpolate && !at_rest(body) && ll_object_alive(body->site->object);
}

ll_pose trail_blend(const body_data *body) {
  return pose_blend(&body->trail.previous, &body->trail.current, body->world->blended);
}

void trail_show(body_data *body) {
  ll_pose pose = trail_blend(body);
  displacement ahead = body->lead.shown;
  float angle = glms_vec3_norm(ahead.turn);
  if (angle > 0 || glms_vec3_norm2(ahead.move) > 0) {
    ll_pose outer = shown_pose(body->world, ll_object_parent(body->site->object));
    pose = pose_compose(&outer, &pose);
    store_vector(glms_vec3_add(vector_of(pose.position), ahead.move), pose.position);
    store_rotation(glms_quat_mul(glms_quatv(angle, ahead.turn), rotation_of(&pose)), &pose);
    pose = pose_relative(&outer, &pose);
  }
  show(body, &pose);
}

ll_status ll_physics_blend(ll_physics physics, float fraction) {
  world_data *world = pool_get(&world_pool, physics);
  if (!world) {
    return LL_STALE;
  }
  world->updating = true;
  world->blended = fminf(fmaxf(fraction, world->blended), 1);
  for (ptrdiff_t index = 0; index < arrlen(world->movers); index++) {
    body_data *body = pool_find(&body_pool, world->movers[index]);
    if (trail_is_blended(body)) {
      trail_adopt(body);
      trail_show(body);
    }
  }
  return LL_OK;
}
