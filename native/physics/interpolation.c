/* Showing moving objects between two steps, without the simulation ever seeing it. */
#include "physics/interpolation.h"

#include "physics/poses.h"
#include "physics/stretch.h"

static void show(body_data *body, const ll_pose *pose) {
  ll_object object = body->link->object;
  if (!same_place(pose, &body->interpolation.shown)) {
    const float *position = pose->position, *rotation = pose->rotation;
    ll_object_set_position(object, position[0], position[1], position[2]);
    ll_object_set_rotation(object, rotation[0], rotation[1], rotation[2], rotation[3]);
    body->interpolation.shown = *ll_object_pose(object);
  }
}

void interpolation_start(body_data *body) {
  interpolation *self = &body->interpolation;
  self->previous = self->current = self->shown = *ll_object_pose(body->link->object);
  self->extended = false;
}

void interpolation_stop(body_data *body) {
  if (ll_object_alive(body->link->object)) {
    interpolation_adopt(body);
    show(body, &body->interpolation.current);
    interpolation_start(body);
  }
}

void interpolation_extend(body_data *body, const ll_pose *pose) {
  ll_object object = body->link->object, parent = ll_object_parent(object);
  if (parent == body->world->root) {
    show(body, pose);
  } else {
    ll_pose local = pose_inside(body->world, parent, pose);
    show(body, &local);
  }
  body->interpolation.current = body->interpolation.shown;
  body->interpolation.extended = true;
  body->pose = true_pose(body->world, object, 0);
}

/* A sleeper has nothing to blend, whatever scripts do to it. */
static bool at_rest(const body_data *body) {
  return body->desc.motion == LL_MOTION_DYNAMIC && !body->interpolation.extended;
}

bool interpolation_is_blended(const body_data *body) {
  return body->desc.interpolate && !at_rest(body) && ll_object_alive(body->link->object);
}

ll_pose interpolation_blend(const body_data *body) {
  return pose_blend(&body->interpolation.previous, &body->interpolation.current,
                    body->world->blended);
}

void interpolation_show(body_data *body) {
  ll_pose pose = interpolation_blend(body);
  displacement ahead = body->lead.shown;
  float angle = glms_vec3_norm(ahead.turn);
  if (angle > 0 || glms_vec3_norm2(ahead.move) > 0) {
    ll_pose outer = shown_pose(body->world, ll_object_parent(body->link->object));
    pose = pose_compose(&outer, &pose);
    store_vector(glms_vec3_add(vector_of(pose.position), ahead.move), pose.position);
    store_rotation(glms_quat_mul(glms_quatv(angle, ahead.turn), rotation_of(&pose)), &pose);
    pose = pose_relative(&outer, &pose);
  }
  show(body, &pose);
}

void interpolation_stop_all(world_data *world) {
  for (ptrdiff_t index = 0; index < arrlen(world->movers); index++) {
    body_data *body = pool_find(&body_pool, world->movers[index]);
    if (!at_rest(body)) {
      interpolation_stop(body);
    }
  }
}

void interpolation_show_all(world_data *world) {
  for (ptrdiff_t index = 0; index < arrlen(world->movers); index++) {
    body_data *body = pool_find(&body_pool, world->movers[index]);
    if (interpolation_is_blended(body)) {
      interpolation_adopt(body);
      interpolation_show(body);
    }
  }
}
