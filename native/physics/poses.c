/* Where objects really are, whatever is shown between two steps. */
#include "physics/poses.h"

#include "physics/object_links.h"

#include <string.h>

/* Keeps sums of products finite, however objects are placed and nested. */
static const float FARTHEST = 1e9f;

/* A character that a script moves by less than this, in metres, is nudged and not teleported. */
static const float NUDGE = 0.25f;

/* What a script sets, it has mostly worked out from what is shown. So each axis that it leaves
   alone goes on as it was, and a nudge does not pull a character back to where it is drawn. */
static void adopt_position(body_data *body, const float *set, bool steered) {
  interpolation *self = &body->interpolation;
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
  interpolation *self = &body->interpolation;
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
void interpolation_adopt(body_data *body) {
  const ll_pose *set = ll_object_pose(body->link->object);
  interpolation *self = &body->interpolation;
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

static void bound(ll_pose *pose) {
  /* Storing numbers one by one would stall the copy that follows, and is hardly ever needed. */
  bool within = true;
  for (int axis = 0; axis < 3; axis++) {
    within &= fabsf(pose->position[axis]) <= FARTHEST && fabsf(pose->scale[axis]) <= FARTHEST;
  }
  if (!within) {
    glm_vec3_clamp(pose->position, -FARTHEST, FARTHEST);
    glm_vec3_clamp(pose->scale, -FARTHEST, FARTHEST);
  }
}

static inline ll_pose bounded(ll_pose pose) {
  bound(&pose);
  return pose;
}

ll_pose true_local_pose(ll_object object) {
  const object_link *link = link_find(object);
  if (link && link->body) {
    interpolation_adopt(link->body);
    return bounded(link->body->interpolation.current);
  }
  return bounded(*ll_object_pose(object));
}

static ll_pose stepped_local_pose(const world_data *world, ll_object object) {
  ll_pose pose = true_local_pose(object);
  const object_link *link = world->playing_back && world->platforms ? link_find(object) : NULL;
  if (link && link->path.keys) {
    memcpy(pose.position, link->path.played.position, sizeof pose.position);
    store_rotation(rotation_of(&link->path.played), &pose);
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
