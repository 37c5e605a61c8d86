/* An object's pose as seen from somewhere other than its parent. No rotation can hold a mirror or a
   shear, so one is found from where Z and Y point, and X gives way. */
#include "base/error.h"
#include "scene/storage.h"

#include <cglm/struct.h>

/* What some poses, one inside the other, do to directions. */
typedef struct basis {
  mat3s axes;
  bool mirrored;
} basis;

static versors versor_of(const float *rotation) {
  return glms_quat_init(rotation[0], rotation[1], rotation[2], rotation[3]);
}

/* An object's rotation in the world, unless a scale of it or above it is uneven or mirrors. */
static bool find_turn(const node *self, versors *turn) {
  *turn = glms_quat_identity();
  for (; self && self->parent; self = node_at(self->parent)) {
    const float *scale = self->pose.scale;
    if (!(scale[0] > 0 && scale[0] == scale[1] && scale[0] == scale[2])) {
      return false;
    }
    *turn = glms_quat_mul(versor_of(self->pose.rotation), *turn);
  }
  return true;
}

/* Takes directions from an object's own space to the world. It is multiplied from the poses, so
   that it survives a scale of zero, which counts as 1. */
static basis basis_of(const node *self) {
  basis whole = {.axes = glms_mat3_identity()};
  for (; self && self->parent; self = node_at(self->parent)) {
    mat3s outer = glms_quat_mat3(versor_of(self->pose.rotation));
    for (int axis = 0; axis < 3; axis++) {
      float scale = self->pose.scale[axis];
      outer.col[axis] =
          glms_vec3_scale(outer.col[axis], isnormal(scale) ? scale : copysignf(1, scale));
      whole.mirrored ^= signbit(scale) != 0;
    }
    whole.axes = glms_mat3_mul(outer, whole.axes);

    /* Only directions matter, and many scales together could leave a float's range. */
    float largest = 0;
    for (int axis = 0; axis < 3; axis++) {
      largest = glm_max(largest, glms_vec3_max(glms_vec3_abs(whole.axes.col[axis])));
    }
    whole.axes = glms_mat3_scale(whole.axes, 1 / largest);
  }
  return whole;
}

/* The rotation whose Z lies along that of `axes`, and whose Y is the nearest to theirs. */
static versors rotation_along(mat3s axes) {
  vec3s z = glms_vec3_scale(axes.col[2], 1 / glms_vec3_norm(axes.col[2]));
  vec3s x = glms_vec3_cross(axes.col[1], z);
  x = glms_vec3_scale(x, 1 / glms_vec3_norm(x));
  return glms_mat3_quat((mat3s){.col = {x, glms_vec3_cross(z, x), z}});
}

/* A rotation has two quaternions. This gives the one that its matrix would. */
static versors usual_form(versors turn) {
  float leading = turn.w;
  if (fabsf(turn.w) < 0.5f) {
    leading = fabsf(turn.x) >= fabsf(turn.y) ? turn.x : turn.y;
    leading = fabsf(leading) >= fabsf(turn.z) ? leading : turn.z;
  }
  glm_vec4_scale(turn.raw, copysignf(1, leading), turn.raw);
  return turn;
}

/* Takes a rotation from inside one object to inside another, where null is the world. True if there
   is a mirror between the two. */
static bool carry_rotation(const node *from, const node *to, float *rotation) {
  versors turn = versor_of(rotation), outward, inward;
  bool mirrored = false;
  if (find_turn(from, &outward) && find_turn(to, &inward)) {
    turn = usual_form(glms_quat_mul(glms_quat_conjugate(inward), glms_quat_mul(outward, turn)));
  } else {
    basis source = basis_of(from), target = basis_of(to);
    mat3s across = glms_mat3_mul(glms_mat3_inv(target.axes), source.axes);
    turn = rotation_along(glms_mat3_mul(across, glms_quat_mat3(turn)));
    mirrored = source.mirrored != target.mirrored;
  }
  memcpy(rotation, glms_quat_normalize(turn).raw, sizeof turn.raw);
  return mirrored;
}

ll_status ll_object_pose_under(ll_object object, ll_object parent, ll_pose *pose) {
  node *self = pool_get(&node_pool, object);
  node *above = pool_get(&node_pool, parent);
  if (!self || !above) {
    return LL_STALE;
  }
  if (self->parent == node_index(above)) {
    *pose = self->pose;
    return LL_OK;
  }

  mat4 world, outer, local;
  ll_object_world_matrix(object, world[0]);
  ll_object_world_matrix(parent, outer[0]);
  if (!isnormal(glm_mat4_det(outer))) {
    return fail(LL_INVALID, "'%s' has a scale of zero, so nothing keeps its place under it",
                details_of(above)->name);
  }
  glm_mat4_inv(outer, outer);
  glm_mat4_mul(outer, world, local);
  glm_vec3_copy(local[3], pose->position);
  glm_decompose_scalev(local, pose->scale);
  for (int axis = 0; axis < 3; axis++) {
    pose->scale[axis] = copysignf(pose->scale[axis], self->pose.scale[axis]);
  }

  memcpy(pose->rotation, self->pose.rotation, sizeof pose->rotation);
  pose->scale[0] *= carry_rotation(node_at(self->parent), above, pose->rotation) ? -1 : 1;
  return LL_OK;
}

ll_status ll_object_world_orientation(ll_object object, ll_pose *pose) {
  node *self = pool_get(&node_pool, object);
  if (!self) {
    return LL_STALE;
  }
  *pose = self->pose;
  pose->scale[0] *= carry_rotation(node_at(self->parent), NULL, pose->rotation) ? -1 : 1;
  return LL_OK;
}

ll_status ll_object_local_rotation(ll_object object, float *rotation) {
  node *self = pool_get(&node_pool, object);
  if (!self) {
    return LL_STALE;
  }
  carry_rotation(NULL, node_at(self->parent), rotation);
  return LL_OK;
}
