/* Forces that are added once a frame, and not once a step. One that is added in every frame acts in
   every step, as strongly as it was given; one that is added once acts for one step. */
#include "physics/forces.h"

#include "physics/poses.h"

void forces_add(body_data *body, int32_t kind, vec3s amount, const float *point) {
  world_data *world = body->world;
  frame_forces *self = &body->forces;
  if (!self->listed) {
    self->listed = true;
    arrput(world->forced, body->item.handle);
  }
  if (self->frames == 0) {
    self->central = self->at_origin = self->torque = GLMS_VEC3_ZERO;
  }
  if (self->frames == 0 || self->added_in != world->frame) {
    self->frames++;
    self->sustained = self->added_in && self->added_in + 1 == world->frame;
    self->added_in = world->frame;
  }

  if (kind == LL_PUSH_TORQUE) {
    self->torque = glms_vec3_add(self->torque, amount);
  } else if (point) {
    /* The script chose the point on the body as it is shown. */
    ll_pose shown = shown_pose(world, body->link->object);
    vec3s arm = glms_vec3_sub(vector_of(point), vector_of(shown.position));
    self->at_origin = glms_vec3_add(self->at_origin, amount);
    self->torque = glms_vec3_add(self->torque, glms_vec3_cross(arm, amount));
  } else {
    self->central = glms_vec3_add(self->central, amount);
  }
}

/* Returns whether they acted. */
static bool apply(body_data *body) {
  frame_forces *self = &body->forces;
  if (self->frames) {
    self->central = glms_vec3_divs(self->central, (float)self->frames);
    self->at_origin = glms_vec3_divs(self->at_origin, (float)self->frames);
    self->torque = glms_vec3_divs(self->torque, (float)self->frames);
    self->frames = 0;
  } else if (!self->sustained || self->added_in + 1 != body->world->frame) {
    return false;
  }

  if (body->desc.motion == LL_MOTION_DYNAMIC) {
    bullet_body_push(body->bullet, LL_PUSH_FORCE, self->central.raw, NULL);
    bullet_body_push(body->bullet, LL_PUSH_FORCE, self->at_origin.raw, body->pose.position);
    bullet_body_push(body->bullet, LL_PUSH_TORQUE, self->torque.raw, NULL);
  }
  return true;
}

void forces_apply(world_data *world) {
  size_t kept = 0;
  for (ptrdiff_t index = 0; index < arrlen(world->forced); index++) {
    body_data *body = pool_find(&body_pool, world->forced[index]);
    if (body && apply(body)) {
      world->forced[kept++] = body->item.handle;
    } else if (body) {
      body->forces.listed = false;
    }
  }
  list_truncate(world->forced, kept);
}
