/* Poses inside poses. Unlike products of matrices these are exact wherever scale is concerned, so a
   body that only turns never seems to change shape. */
#pragma once

#include "lluna.h"

#include <cglm/struct.h>

#define IDENTITY_POSE ((ll_pose){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

static inline vec3s vector_of(const float *numbers) {
  return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

static inline versors rotation_of(const ll_pose *pose) {
  return (versors){{pose->rotation[0], pose->rotation[1], pose->rotation[2], pose->rotation[3]}};
}

static inline void store_vector(vec3s vector, float *numbers) {
  glm_vec3_copy(vector.raw, numbers);
}

static inline void store_rotation(versors rotation, ll_pose *pose) {
  glm_vec4_ucopy(rotation.raw, pose->rotation);
}

bool numbers_finite(const float *numbers, int count);
/* Whether they are finite, and none is negative. */
bool amounts_valid(const float *amounts, int count);
bool numbers_equal(const float *first, const float *second, int count);
/* Whether the positions and the rotations are the same. */
bool same_place(const ll_pose *first, const ll_pose *second);
/* The pose with a scale of one. */
ll_pose pose_unscaled(ll_pose pose);

/* The position and rotation at `share` of the way, which may be past 1, with the scale of `to`. */
ll_pose pose_blend(const ll_pose *from, const ll_pose *to, float share);
/* The shortest turn from one to the other: along its axis, and as long as its angle. */
vec3s rotation_between(const ll_pose *from, const ll_pose *to);

/* `inner`, which is relative to `outer`, in the space that `outer` is in. Shear is lost. */
ll_pose pose_compose(const ll_pose *outer, const ll_pose *inner);
/* The reverse, for position and rotation. An axis that `outer` flattens gets 0. */
ll_pose pose_relative(const ll_pose *outer, const ll_pose *pose);
