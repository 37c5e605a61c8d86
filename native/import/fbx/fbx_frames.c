/* The units and axes that an FBX file's nodes are given. */
#include "import/base/options.h"
#include "import/base/report.h"
#include "import/fbx/model.h"

#include <cglm/cglm.h>
#include <string.h>

static const float CENTIMETRE = 0.01F, NEAR = 1e-4F;

void fbx_axes(const fbx_document *document, mat4 turn) {
  static const char *const keys[3][2] = {
      {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};

  glm_mat4_zero(turn);
  turn[3][3] = 1;
  for (int ours = 0; ours < 3; ours++) {
    int theirs = glm_clamp(fbx_get(&document->settings, keys[ours][0], ours), 0, 2);
    turn[theirs][ours] = fbx_get(&document->settings, keys[ours][1], 1) < 0 ? -1 : 1;
  }
  if (glm_mat4_det(turn) == 0) {
    report_warning("its axes make no sense, so Y is taken for up");
    glm_mat4_identity(turn);
  }
}

static bool has_scale_one(fbx_pose pose) {
  return glm_vec3_distance(pose.scale, GLM_VEC3_ONE) < NEAR;
}

static bool is_turned_like(fbx_pose pose, versor turn) {
  return fabsf(glm_quat_dot(pose.rotation, turn)) > 1 - NEAR;
}

static bool is_bone(const fbx_node *node) {
  return fbx_is(node->model, "Model", "LimbNode");
}

static bool is_armature(const fbx_node *node) {
  return fbx_sources(node->model, "Model", "LimbNode")[0];
}

/* Blender leaves its own unit and its Z up inside each node, and has the top ones convert them:
   with a scale of 100 and a quarter turn, as a rule. Its "Apply Transform" option, of which the
   file says nothing, converts the insides instead, of all but armatures. */
static bool converts_at_top(const fbx_model *self, float unit) {
  bool converts = fbx_get(&self->document.settings, "UpAxis", 1) != 1;
  for (const fbx_node *node = self->nodes + 1; node < self->nodes + self->node_count; node++) {
    if (node->parent == self->nodes && !is_armature(node)) {
      fbx_pose pose = fbx_pose_in_file(node, 0);
      glm_vec3_abs(pose.scale, pose.scale);
      converts = converts || is_turned_like(pose, (versor){-GLM_SQRT1_2, 0, 0, GLM_SQRT1_2}) ||
                 (unit < 1 - NEAR && glm_vec3_max(pose.scale) >= sqrtf(1 / unit));
    }
  }
  return converts;
}

/* What Blender's glTF has: metres and Y up inside every node, except that bones keep their axes. A
   top node of scale 1 is in the file's unit already, and one that is not turned either is left. */
static void choose_blender_frames(const fbx_model *self, float unit) {
  bool converts = converts_at_top(self, unit);
  fbx_frame branch = {0};
  for (fbx_node *node = self->nodes + 1; node < self->nodes + self->node_count; node++) {
    if (node->parent == self->nodes) {
      fbx_pose pose = fbx_pose_in_file(node, 0);
      bool is_plain = has_scale_one(pose) && is_turned_like(pose, GLM_QUAT_IDENTITY);
      branch.has_z_up = (converts || is_armature(node)) && !(is_plain && unit < 1 - NEAR);
      branch.unit = branch.has_z_up && !has_scale_one(pose) ? 1 : unit;
    }
    node->frame = branch;
    node->frame.has_z_up = branch.has_z_up && !is_bone(node);
  }
}

static bool scales_evenly(const fbx_pose *pose) {
  return glm_vec3_max((float *)pose->scale) - glm_vec3_min((float *)pose->scale) <=
         NEAR * fabsf(pose->scale[0]);
}

/* Whether a node can take its geometric transform for its own, with no shear to it or below it. */
static bool can_be_geometric(const fbx_model *self, const fbx_node *node) {
  fbx_node trial = *node;
  trial.frame.is_geometric = true;
  const float *scale = node->geometric.scale;
  bool can = isnormal(scale[0] * scale[1] * scale[2]) && fbx_pose_of(&trial, 0).shear < NEAR;

  bool is_turned = !is_turned_like(node->geometric, GLM_QUAT_IDENTITY);
  for (uint32_t index = 0; can && is_turned && index < self->take_count; index++) {
    can = !fbx_motion_of(&self->takes[index], node->model, FBX_PLACING_NAMES[FBX_SCALING]).varies;
  }
  const fbx_node *end = self->nodes + self->node_count;
  for (const fbx_node *below = node + 1; can && below < end && below->parent >= node; below++) {
    can = below->parent != node ||
          (below->inheritance == FBX_INHERIT_WHOLE && scales_evenly(&node->geometric));
  }
  return can;
}

static bool has_geometric_transform(const fbx_node *node) {
  fbx_pose pose = node->geometric;
  return !glm_vec3_eq(pose.position, 0) || !glm_vec3_eq(pose.rotation, 0) ||
         !glm_vec3_eq(pose.scale, 1);
}

/* The axis of the half turn that leaves a mirrored node with only its X scale below zero, as every
   other format's nodes are. Scenes override these scales and rotations one at a time. */
static int mirror_fix_of(const fbx_node *node) {
  fbx_pose pose = fbx_pose_of(node, 0);
  bool flips_y = pose.scale[1] < 0;
  bool flips_z = pose.scale[2] < 0;
  return flips_y && flips_z ? 1 : flips_z ? 2 : flips_y ? 3 : 0;
}

void fbx_choose_frames(const fbx_model *self) {
  float unit = (float)fbx_get(&self->document.settings, "UnitScaleFactor", 1) * CENTIMETRE;
  for (uint32_t index = 0; index < self->node_count; index++) {
    self->nodes[index].frame.unit = unit;
  }

  bool applies = strcmp(option_text("node_scale", "apply"), "apply") == 0;
  if (self->document.blender_version) {
    choose_blender_frames(self, unit);
  }
  for (uint32_t index = 1; index < self->node_count; index++) {
    fbx_node *node = &self->nodes[index];
    node->usual_frame = node->frame;
    node->frame = applies ? node->frame : self->nodes->frame;
  }
  for (uint32_t index = 1; index < self->node_count; index++) {
    fbx_node *node = &self->nodes[index];
    node->frame.is_geometric =
        !applies && has_geometric_transform(node) && can_be_geometric(self, node);
    node->frame.mirror_fix = mirror_fix_of(node);
  }
}
