/* Poses inside poses. */
#include "physics/pose_math.h"

bool numbers_finite(const float *numbers, int count) {
  bool finite = true;
  for (int index = 0; index < count; index++) {
    finite &= isfinite(numbers[index]) != 0;
  }
  return finite;
}

bool amounts_valid(const float *amounts, int count) {
  bool valid = numbers_finite(amounts, count);
  for (int index = 0; index < count; index++) {
    valid &= amounts[index] >= 0;
  }
  return valid;
}

bool numbers_equal(const float *first, const float *second, int count) {
  bool equal = true;
  for (int index = 0; index < count; index++) {
    equal &= first[index] == second[index];
  }
  return equal;
}

bool same_place(const ll_pose *first, const ll_pose *second) {
  return numbers_equal(first->position, second->position, 3) &&
         numbers_equal(first->rotation, second->rotation, 4);
}

ll_pose pose_unscaled(ll_pose pose) {
  glm_vec3_one(pose.scale);
  return pose;
}

/* A rotation as it looks in the mirrors that a negative scale makes. */
static inline versors mirrored(versors rotation, const float *scale) {
  if (scale[0] >= 0 && scale[1] >= 0 && scale[2] >= 0) {
    return rotation;
  }
  for (int axis = 0; axis < 3; axis++) {
    bool flips = (scale[(axis + 1) % 3] < 0) != (scale[(axis + 2) % 3] < 0);
    rotation.raw[axis] *= flips ? -1 : 1;
  }
  return rotation;
}

ll_pose pose_compose(const ll_pose *outer, const ll_pose *inner) {
  vec3s scale = vector_of(outer->scale);
  vec3s offset = glms_vec3_mul(scale, vector_of(inner->position));
  offset = glms_quat_rotatev(rotation_of(outer), offset);

  ll_pose pose;
  store_vector(glms_vec3_add(vector_of(outer->position), offset), pose.position);
  store_rotation(glms_quat_mul(rotation_of(outer), mirrored(rotation_of(inner), scale.raw)), &pose);

  bool uniform = fabsf(scale.x) == fabsf(scale.y) && fabsf(scale.x) == fabsf(scale.z);
  for (int axis = 0; axis < 3; axis++) {
    float stretch = scale.raw[axis];
    if (!uniform) {
      vec3s along = {0};
      along.raw[axis] = 1;
      along = glms_vec3_mul(scale, glms_quat_rotatev(rotation_of(inner), along));
      stretch = copysignf(glms_vec3_norm(along), stretch);
    }
    pose.scale[axis] = stretch * inner->scale[axis];
  }
  return pose;
}

ll_pose pose_relative(const ll_pose *outer, const ll_pose *pose) {
  versors back = glms_quat_conjugate(rotation_of(outer));
  vec3s offset = glms_vec3_sub(vector_of(pose->position), vector_of(outer->position));
  offset = glms_quat_rotatev(back, offset);

  ll_pose inner = *pose;
  for (int axis = 0; axis < 3; axis++) {
    inner.position[axis] = isnormal(outer->scale[axis]) ? offset.raw[axis] / outer->scale[axis] : 0;
  }
  store_rotation(mirrored(glms_quat_mul(back, rotation_of(pose)), outer->scale), &inner);
  return inner;
}

ll_pose pose_blend(const ll_pose *from, const ll_pose *to, float share) {
  ll_pose pose = *to;
  if (share != 1 && !numbers_equal(from->position, to->position, 3)) {
    store_vector(glms_vec3_lerp(vector_of(from->position), vector_of(to->position), share),
                 pose.position);
  }
  if (share != 1 && !numbers_equal(from->rotation, to->rotation, 4)) {
    store_rotation(glms_quat_nlerp(rotation_of(from), rotation_of(to), share), &pose);
  }
  return pose;
}

vec3s rotation_between(const ll_pose *from, const ll_pose *to) {
  versors turn = glms_quat_mul(rotation_of(to), glms_quat_conjugate(rotation_of(from)));
  vec3s axis = glms_vec3_scale(vector_of(turn.raw), copysignf(1, turn.w));
  float sine = glms_vec3_norm(axis);
  return glms_vec3_scale(axis, sine > 0 ? 2 * atan2f(sine, fabsf(turn.w)) / sine : 0);
}
