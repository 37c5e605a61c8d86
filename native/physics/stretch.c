/* What scales do to an object's axes. */
#include "physics/stretch.h"

#include "physics/poses.h"

/* A smaller shear is rounding. */
static const float LEAST_SHEAR = 1e-5f;
/* A scale that flattens counts as this share of the greatest beside it, so that it can be undone.
 */
static const float FLATTEST = 1e-4f;
static const float LONGEST = 1e9f;
static const int SQUARINGS = 12;

static mat3s scaling(vec3s scale) {
  return (mat3s){.m00 = scale.x, .m11 = scale.y, .m22 = scale.z};
}

/* A scale as the axes of something turned inside it feel it. */
static mat3s felt(vec3s scale, versors rotation) {
  vec3s size = glms_vec3_abs(scale);
  if (glms_vec3_eq_all(size)) {
    return scaling(scale);
  }
  size = glms_vec3_maxv(size, glms_vec3_broadcast(FLATTEST * glms_vec3_max(size)));
  mat3s turn = glms_quat_mat3(rotation);
  mat3s inside = glms_mat3_mul(glms_mat3_transpose(turn), glms_mat3_mul(scaling(size), turn));
  vec3s mirror = {{scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1}};
  return glms_mat3_mul(scaling(mirror), inside);
}

static bool is_scaled(const world_data *world, ll_object object) {
  for (; object != world->root; object = ll_object_parent(object)) {
    const float *scale = ll_object_pose(object)->scale;
    if (scale[0] != 1 || scale[1] != 1 || scale[2] != 1) {
      return true;
    }
  }
  return false;
}

mat3s true_stretch(const world_data *world, ll_object object) {
  if (!is_scaled(world, object)) {
    return GLMS_MAT3_IDENTITY;
  }
  mat3s stretch = GLMS_MAT3_IDENTITY;
  ll_pose inner = IDENTITY_POSE;
  for (; object != world->root; object = ll_object_parent(object)) {
    ll_pose outer = true_pose(world, object, ll_object_parent(object));
    stretch = glms_mat3_mul(felt(vector_of(outer.scale), rotation_of(&inner)), stretch);
    for (int axis = 0; axis < 3; axis++) {
      stretch.col[axis] = glms_vec3_clamp(stretch.col[axis], -LONGEST, LONGEST);
    }
    if (ll_object_parent(object) != world->root) {
      inner = pose_compose(&outer, &inner);
    }
  }
  return stretch;
}

static bool skewed(mat3s stretch) {
  bool found = false;
  for (int axis = 0; axis < 3; axis++) {
    const float *column = stretch.raw[axis];
    found |= fabsf(column[(axis + 1) % 3]) + fabsf(column[(axis + 2) % 3]) >
             LEAST_SHEAR * fabsf(column[axis]);
  }
  return found;
}

ll_pose pose_inside(const world_data *world, ll_object parent, const ll_pose *pose) {
  ll_pose outer = true_pose(world, parent, 0), inner = pose_relative(&outer, pose);
  mat3s stretch = true_stretch(world, parent);
  if (skewed(stretch) && isnormal(glms_mat3_det(stretch))) {
    outer = pose_unscaled(outer);
    ll_pose unstretched = pose_relative(&outer, pose);
    store_vector(glms_mat3_mulv(glms_mat3_inv(stretch), vector_of(unstretched.position)),
                 inner.position);
  }
  return inner;
}

void stretch_split(mat3s stretch, ll_pose *pose, float *shear) {
  glm_vec3_zero(shear);
  if (!skewed(stretch)) {
    return;
  }
  vec3s signs = {{copysignf(1, pose->scale[0]), copysignf(1, pose->scale[1]), 1}};
  mat3s turn;
  turn.col[1] = glms_vec3_scale_as(stretch.col[1], signs.y);
  turn.col[2] = glms_vec3_scale_as(glms_vec3_cross(stretch.col[0], turn.col[1]), signs.x);
  turn.col[0] = glms_vec3_cross(turn.col[1], turn.col[2]);
  if (glms_vec3_norm2(turn.col[0]) < 0.5f) {
    return;
  }

  mat3s rest = glms_mat3_mul(glms_mat3_transpose(turn), stretch);
  store_vector((vec3s){{rest.m00, rest.m11, rest.m22}}, pose->scale);
  versors turned = glms_quat_mul(rotation_of(pose), glms_mat3_quat(turn));
  store_rotation(glms_quat_normalize(turned), pose);
  const float shares[] = {rest.m01 / rest.m00, rest.m20 / rest.m22, rest.m21 / rest.m22};
  for (int index = 0; index < 3; index++) {
    shear[index] =
        isfinite(shares[index]) && fabsf(shares[index]) > LEAST_SHEAR ? shares[index] : 0;
  }
}

/* Squaring again and again leaves only the directions that are lengthened most. */
float stretch_greatest(mat3s stretch) {
  if (!skewed(stretch)) {
    return glms_vec3_max(glms_vec3_abs((vec3s){{stretch.m00, stretch.m11, stretch.m22}}));
  }
  mat3s squares = glms_mat3_mul(glms_mat3_transpose(stretch), stretch), power = squares;
  for (int count = 0; count <= SQUARINGS; count++) {
    power = count ? glms_mat3_mul(power, power) : power;
    glm_mat3_scale(power.raw, 1 / fmaxf(glms_mat3_trace(power), FLT_MIN));
  }
  return sqrtf(glms_mat3_trace(glms_mat3_mul(squares, power)));
}
