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

static mat3s axes_of(const float *rotation) {
  return glms_quat_mat3(glms_quat_init(rotation[0], rotation[1], rotation[2], rotation[3]));
}

/* Takes directions from an object's own space to the world. It is multiplied from the poses, so
   that it survives a scale of zero, which counts as 1. */
static basis basis_of(const node *self) {
  basis whole = {.axes = glms_mat3_identity()};
  for (; self->parent; self = node_at(self->parent)) {
    mat3s outer = axes_of(self->pose.rotation);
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
      largest = fmaxf(largest, glms_vec3_max(glms_vec3_abs(whole.axes.col[axis])));
    }
    whole.axes = glms_mat3_scale(whole.axes, 1 / largest);
  }
  return whole;
}

/* The rotation whose Z lies along that of `axes`, and whose Y is the nearest to theirs. */
static void rotation_along(mat3s axes, float *rotation) {
  vec3s z = glms_vec3_scale(axes.col[2], 1 / glms_vec3_norm(axes.col[2]));
  vec3s x = glms_vec3_cross(axes.col[1], z);
  x = glms_vec3_scale(x, 1 / glms_vec3_norm(x));
  versors turn = glms_mat3_quat((mat3s){.col = {x, glms_vec3_cross(z, x), z}});
  memcpy(rotation, glms_quat_normalize(turn).raw, sizeof turn.raw);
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

  basis from = basis_of(node_at(self->parent)), to = basis_of(above);
  pose->scale[0] *= from.mirrored == to.mirrored ? 1 : -1;
  mat3s across = glms_mat3_mul(glms_mat3_inv(to.axes), from.axes);
  rotation_along(glms_mat3_mul(across, axes_of(self->pose.rotation)), pose->rotation);
  return LL_OK;
}

ll_status ll_object_local_rotation(ll_object object, float *rotation) {
  node *self = pool_get(&node_pool, object);
  if (!self) {
    return LL_STALE;
  }
  mat3s inward = glms_mat3_inv(basis_of(node_at(self->parent)).axes);
  rotation_along(glms_mat3_mul(inward, axes_of(rotation)), rotation);
  return LL_OK;
}
