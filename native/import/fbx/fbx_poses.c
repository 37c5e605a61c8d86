/* Where an FBX node is in its parent: its pivots, offsets and turns as one transform. */
#include "import/fbx/model.h"

#include <cglm/cglm.h>

/* A scale that is divided by is taken to be at least this. */
static const float LEAST_SCALE = 1e-6F;

enum {
  LAST_ORDER = 5
};

const char *const FBX_PLACING_NAMES[] = {"Lcl Translation", "Lcl Rotation",  "Lcl Scaling",
                                         "PreRotation",     "PostRotation",  "RotationOffset",
                                         "RotationPivot",   "ScalingOffset", "ScalingPivot"};

void fbx_read_placing(fbx_node *node) {
  const fbx_object *model = node->model;
  for (int which = 0; which < FBX_PLACING_COUNT; which++) {
    fbx_get_vector(model, FBX_PLACING_NAMES[which], which == FBX_SCALING, node->placing[which]);
  }

  vec3 degrees;
  fbx_get_vector(model, "GeometricTranslation", 0, node->geometric.position);
  fbx_get_vector(model, "GeometricRotation", 0, degrees);
  fbx_euler_turn(degrees, 0, node->geometric.rotation);
  fbx_get_vector(model, "GeometricScaling", 1, node->geometric.scale);

  double order = fbx_get(model, "RotationOrder", 0);
  node->has_rotation_space =
      fbx_get(model, "RotationActive", 1) && !fbx_get(model, "RotationSpaceForLimitOnly", 0);
  node->order = node->has_rotation_space && order > 0 && order <= LAST_ORDER ? (int)order : 0;

  double type = fbx_get(model, "InheritType", FBX_INHERIT_WHOLE);
  bool is_special = type == FBX_INHERIT_ON_OWN_AXES || type == FBX_INHERIT_COMPENSATED;
  node->inheritance = node->parent && is_special ? (fbx_inheritance)type : FBX_INHERIT_WHOLE;
}

void fbx_play(const fbx_model *self, const fbx_take *take) {
  for (fbx_node *node = self->nodes + 1; node < self->nodes + self->node_count; node++) {
    for (int which = 0; which < FBX_PLACING_COUNT; which++) {
      node->motions[which] =
          take ? fbx_motion_of(take, node->model, FBX_PLACING_NAMES[which]) : (fbx_motion){0};
    }
  }
}

static void placing_at(const fbx_node *node, int which, double time, vec3 value) {
  int mix = which == FBX_SCALING ? FBX_MIX_SCALES : FBX_MIX_SUMS;
  glm_vec3_copy((float *)node->placing[which], value);
  fbx_motion_apply(&node->motions[which], time, which == FBX_ROTATION ? node->order : mix, value);
}

static void turn_by(versor turn, versor further) {
  versor before;
  glm_quat_copy(turn, before);
  glm_quat_mul(before, further, turn);
}

static void rotation_of(const fbx_node *node, vec3 *placing, versor rotation) {
  fbx_euler_turn(placing[FBX_ROTATION], node->order, rotation);
  if (node->has_rotation_space) {
    versor pre;
    versor post;
    fbx_euler_turn(placing[FBX_PRE_ROTATION], 0, pre);
    fbx_euler_turn(placing[FBX_POST_ROTATION], 0, post);
    glm_vec3_negate(post);
    turn_by(pre, rotation);
    glm_quat_mul(pre, post, rotation);
  }
}

/* The scale that a node has along its own axes, and the part of that which it has from above. */
static void scales_of(const fbx_node *node, double time, vec3 whole, vec3 inherited) {
  vec3 above[2] = {{1, 1, 1}, {1, 1, 1}};
  if (node->inheritance != FBX_INHERIT_WHOLE) {
    scales_of(node->parent, time, above[0], above[1]);
  }
  glm_vec3_copy(above[node->inheritance == FBX_INHERIT_COMPENSATED], inherited);
  placing_at(node, FBX_SCALING, time, whole);
  for (int axis = 0; axis < 3; axis++) {
    whole[axis] *= inherited[axis];
    whole[axis] = copysignf(fmaxf(fabsf(whole[axis]), LEAST_SCALE), whole[axis]);
  }
}

/* Applies a scale that is along other axes than the pose's own. */
static void scale_from_outside(fbx_pose *pose, vec3 scale) {
  mat3 axes;
  glm_quat_mat3(pose->rotation, axes);
  for (int axis = 0; axis < 3; axis++) {
    vec3 scaled;
    glm_vec3_mul(axes[axis], scale, scaled);
    pose->scale[axis] *= glm_vec3_dot(axes[axis], scaled) / glm_vec3_norm2(axes[axis]);

    vec3 across;
    glm_vec3_cross(axes[axis], scaled, across);
    pose->shear = fmaxf(pose->shear, glm_vec3_norm(across) / glm_vec3_norm(scaled));
  }
}

/* Undoes the parent's scale, which is along the parent's axes, and applies what is inherited. */
static void inherit_scale(const fbx_node *node, double time, fbx_pose *pose) {
  vec3 above[2];
  scales_of(node->parent, time, above[0], above[1]);
  glm_vec3_mul(pose->scale, above[node->inheritance == FBX_INHERIT_COMPENSATED], pose->scale);
  if (node->is_sheared) {
    glm_vec3_div(GLM_VEC3_ONE, above[0], pose->unscaling);
    glm_vec3_mul(pose->position, above[0], pose->position);
    return;
  }

  glm_vec3_div(GLM_VEC3_ONE, above[0], above[0]);
  scale_from_outside(pose, above[0]);
}

fbx_pose fbx_pose_in_file(const fbx_node *node, double time) {
  vec3 placing[FBX_PLACING_COUNT];
  for (int which = 0; which < FBX_PLACING_COUNT; which++) {
    placing_at(node, which, time, placing[which]);
  }
  fbx_pose pose = {.unscaling = {1, 1, 1}};
  rotation_of(node, placing, pose.rotation);
  glm_vec3_copy(placing[FBX_SCALING], pose.scale);

  /* The origin is scaled about one pivot, and then turned about the other. */
  vec3 origin;
  for (int axis = 0; axis < 3; axis++) {
    origin[axis] = placing[FBX_SCALING_PIVOT][axis] * (1 - pose.scale[axis]) +
                   placing[FBX_SCALING_OFFSET][axis] - placing[FBX_ROTATION_PIVOT][axis];
  }
  glm_quat_rotatev(pose.rotation, origin, pose.position);
  for (int axis = 0; axis < 3; axis++) {
    pose.position[axis] += placing[FBX_ROTATION_PIVOT][axis] + placing[FBX_ROTATION_OFFSET][axis] +
                           placing[FBX_TRANSLATION][axis];
  }

  if (node->inheritance != FBX_INHERIT_WHOLE) {
    inherit_scale(node, time, &pose);
  }
  return pose;
}

static void swap_y_and_z(vec3 vector) {
  glm_swapf(&vector[1], &vector[2]);
}

/* The pose of something that is at `inner` in a node that is at `outer`. */
static fbx_pose compose(fbx_pose outer, fbx_pose inner) {
  scale_from_outside(&inner, outer.scale);
  glm_vec3_mul(inner.position, outer.scale, inner.position);
  glm_quat_rotatev(outer.rotation, inner.position, inner.position);
  glm_vec3_add(inner.position, outer.position, inner.position);
  turn_by(outer.rotation, inner.rotation);
  glm_quat_copy(outer.rotation, inner.rotation);
  glm_vec3_copy(outer.unscaling, inner.unscaling);
  return inner;
}

/* Of a pose that scales evenly. */
static fbx_pose invert(fbx_pose pose) {
  fbx_pose inverse = {.unscaling = {1, 1, 1}};
  glm_quat_conjugate(pose.rotation, inverse.rotation);
  glm_vec3_div(GLM_VEC3_ONE, pose.scale, inverse.scale);
  glm_quat_rotatev(inverse.rotation, pose.position, inverse.position);
  glm_vec3_scale(inverse.position, -inverse.scale[0], inverse.position);
  return inverse;
}

fbx_pose fbx_pose_of(const fbx_node *node, double time) {
  fbx_pose pose = fbx_pose_in_file(node, time);
  fbx_frame own = node->frame;
  fbx_frame above = node->parent->frame;
  pose = own.is_geometric ? compose(pose, node->geometric) : pose;
  pose = above.is_geometric ? compose(invert(node->parent->geometric), pose) : pose;
  glm_vec3_scale(pose.position, above.unit, pose.position);
  glm_vec3_scale(pose.scale, above.unit / own.unit, pose.scale);

  if (above.has_z_up) {
    versor stand_up = {-GLM_SQRT1_2, 0, 0, GLM_SQRT1_2};
    turn_by(stand_up, pose.rotation);
    glm_quat_copy(stand_up, pose.rotation);
    pose.position[1] *= -1;
    swap_y_and_z(pose.position);
    swap_y_and_z(pose.unscaling);
  }
  if (own.has_z_up) {
    turn_by(pose.rotation, (versor){GLM_SQRT1_2, 0, 0, GLM_SQRT1_2});
    swap_y_and_z(pose.scale);
  }

  if (own.mirror_fix) {
    versor half_turn = {0};
    half_turn[own.mirror_fix - 1] = 1;
    turn_by(pose.rotation, half_turn);
    glm_vec3_negate(pose.scale);
    pose.scale[own.mirror_fix - 1] *= -1;
  }
  glm_quat_normalize(pose.rotation);
  return pose;
}

bool fbx_pose_times(const fbx_node *node, double **times) {
  bool moves = false;
  for (int which = 0; which < FBX_PLACING_COUNT; which++) {
    moves = moves || node->motions[which].layer_count;
    fbx_motion_times(&node->motions[which], times);
  }
  for (; node->inheritance != FBX_INHERIT_WHOLE; node = node->parent) {
    moves = moves || node->parent->motions[FBX_SCALING].layer_count;
    fbx_motion_times(&node->parent->motions[FBX_SCALING], times);
  }
  return moves;
}

/* From the space of a node's mesh to the node's, both as the file has them. */
static void geometric_matrix(const fbx_node *node, mat4 matrix) {
  fbx_pose pose = node->geometric;
  glm_translate_make(matrix, pose.position);
  glm_quat_rotate(matrix, pose.rotation, matrix);
  glm_scale(matrix, pose.scale);
}

static void unit_and_axes(fbx_frame frame, mat4 matrix) {
  mat4 stood_up = {{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};
  glm_mat4_copy(frame.has_z_up ? stood_up : GLM_MAT4_IDENTITY, matrix);
  glm_scale_uni(matrix, frame.unit);
}

void fbx_frame_matrix(const fbx_node *node, mat4 matrix) {
  unit_and_axes(node->frame, matrix);
  if (node->frame.is_geometric) {
    mat4 geometric;
    geometric_matrix(node, geometric);
    glm_mat4_inv(geometric, geometric);
    glm_mat4_mul(matrix, geometric, matrix);
  }
}

void fbx_mesh_matrix(const fbx_node *node, mat4 matrix) {
  unit_and_axes(node->frame, matrix);
  if (!node->frame.is_geometric) {
    mat4 geometric;
    geometric_matrix(node, geometric);
    glm_mat4_mul(matrix, geometric, matrix);
  }
}

void fbx_normal_matrix(mat4 matrix, mat3 normals) {
  mat3 axes;
  glm_mat4_pick3(matrix, axes);
  float size = (glm_vec3_norm(axes[0]) + glm_vec3_norm(axes[1]) + glm_vec3_norm(axes[2])) / 3;
  glm_mat3_scale(axes, 1 / size);
  for (int axis = 0; axis < 3; axis++) {
    glm_vec3_cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3], normals[axis]);
  }
  glm_mat3_scale(normals, glm_mat3_det(axes) < 0 ? -1 : 1);
}
