/* An FBX file's tree of nodes. */
#include "base/error.h"
#include "import/assimp/conversion.h"
#include "import/base/nesting.h"
#include "import/fbx/model.h"

#include <cglm/cglm.h>
#include <stb/stb_ds.h>
#include <stdio.h>
#include <string.h>

/* The sine of the angle by which an axis may be out before that counts as shear. */
static const float LEAST_SHEAR = 1e-3F;

/* Assimp leaves out the handles of MotionBuilder's rigs. */
static bool is_node(const fbx_link *link) {
  const fbx_object *object = link->object;
  return !link->property[0] && fbx_is(object, "Model", NULL) &&
         !fbx_is(object, "Model", "IKEffector") && !fbx_is(object, "Model", "FKEffector");
}

/* Counts the nodes, and fills them in once there is room for them. */
static bool list_nodes(fbx_model *self, fbx_object *model, fbx_node *parent, uint32_t depth) {
  fbx_node *node = self->nodes ? &self->nodes[self->node_count] : NULL;
  self->node_count++;
  if (node) {
    *node = (fbx_node){.model = model, .parent = parent};
    model->made = parent ? node : NULL;
    fbx_read_placing(node);
  }

  bool fits = nesting_check_node(depth);
  for (ptrdiff_t index = 0; fits && index < arrlen(model->sources); index++) {
    fits = !is_node(&model->sources[index]) ||
           list_nodes(self, model->sources[index].object, node, depth + 1);
  }
  return fits;
}

bool fbx_list_nodes(fbx_model *self) {
  if (!list_nodes(self, self->document.objects, NULL, 0)) {
    return false;
  }
  self->nodes = scene_allocate(self->node_count, sizeof *self->nodes);
  self->node_count = 0;
  return list_nodes(self, self->document.objects, NULL, 0);
}

/* Returns the node after those below it, or NULL if Assimp has others. */
static fbx_node *pair_nodes(const fbx_model *self, fbx_node *node, const struct aiNode *read) {
  node->read = read;
  fbx_node *next = node + 1;
  for (unsigned index = 0; next && index < read->mNumChildren; index++) {
    bool is_child = next < self->nodes + self->node_count && next->parent == node;
    next = is_child ? pair_nodes(self, next, read->mChildren[index]) : NULL;
  }
  return next;
}

bool fbx_pair_nodes(const fbx_model *self) {
  bool paired =
      pair_nodes(self, self->nodes, self->read->mRootNode) == self->nodes + self->node_count;
  if (!paired) {
    fail(LL_FAILED, "the model is damaged (some of its nodes cannot be read)");
  }
  return paired;
}

/* At its keys and between them. */
static bool is_sheared_in(const fbx_take *take, const fbx_node *node) {
  double *times = NULL;
  arrput(times, take->start);
  bool moves = fbx_pose_times(node, &times);
  bool is_sheared = false;
  for (ptrdiff_t index = 0; moves && !is_sheared && index < arrlen(times); index++) {
    double between = glm_lerp(times[index], times[index - (index > 0)], 0.382F);
    is_sheared = fbx_pose_in_file(node, times[index]).shear > LEAST_SHEAR ||
                 fbx_pose_in_file(node, between).shear > LEAST_SHEAR;
  }
  arrfree(times);
  return is_sheared;
}

static void find_shear(const fbx_model *self) {
  fbx_node *end = self->nodes + self->node_count;
  for (fbx_node *node = self->nodes + 1; node < end; node++) {
    node->is_sheared = fbx_pose_in_file(node, 0).shear > LEAST_SHEAR;
  }
  for (const fbx_take *take = self->takes; take < self->takes + self->take_count; take++) {
    fbx_play(self, take);
    for (fbx_node *node = self->nodes + 1; node < end; node++) {
      node->is_sheared =
          node->is_sheared || (node->inheritance != FBX_INHERIT_WHOLE && is_sheared_in(take, node));
    }
  }
  fbx_play(self, NULL);
}

static scene_node *add_node(scene *to, const char *name, const char *suffix, scene_node *parent) {
  char whole[sizeof(struct aiString) + 16];
  snprintf(whole, sizeof whole, "%s%s", name, suffix);
  to->nodes[to->node_count] = scene_new_node(whole, parent);
  return &to->nodes[to->node_count++];
}

static void note_kept_frame(const fbx_node *from, scene_node *node) {
  bool is_turned = from->usual_frame.has_z_up != from->frame.has_z_up;
  if (is_turned || from->usual_frame.unit != from->frame.unit) {
    node->kept_turn[0] = is_turned ? -GLM_SQRT1_2f : 0;
    node->kept_turn[3] = is_turned ? GLM_SQRT1_2f : 1;
    node->kept_scale = from->usual_frame.unit / from->frame.unit;
  }
}

static void convert_node(scene *to, fbx_node *from) {
  const char *name = assimp_node_name(from->read);
  fbx_pose pose = fbx_pose_of(from, 0);
  scene_node *parent = from->parent->node;
  if (from->is_sheared) {
    parent = from->unscaler = add_node(to, name, " (unscaled)", parent);
    memcpy(parent->scale, pose.unscaling, sizeof parent->scale);
  }

  scene_node *node = from->node = add_node(to, name, "", parent);
  memcpy(node->position, pose.position, sizeof node->position);
  memcpy(node->rotation, pose.rotation, sizeof node->rotation);
  memcpy(node->scale, pose.scale, sizeof node->scale);
  note_kept_frame(from, node);
  node->hidden = from->is_hidden;
  node->extras = fbx_extras(from->model);

  from->mesh_holder = from->hides_mesh ? add_node(to, name, " (mesh)", node) : node;
  from->mesh_holder->hidden = from->is_hidden || from->hides_mesh;
}

void fbx_convert_nodes(const fbx_model *self) {
  find_shear(self);
  size_t count = 0;
  for (const fbx_node *node = self->nodes; node < self->nodes + self->node_count; node++) {
    count += 1 + node->is_sheared + node->hides_mesh;
  }
  self->to->nodes = scene_allocate(count, sizeof(scene_node));

  mat4 turn;
  fbx_axes(&self->document, turn);
  self->nodes->node = add_node(self->to, "Root", "", NULL);
  scene_node_set_matrix(self->nodes->node, (const float(*)[4])turn);
  for (uint32_t index = 1; index < self->node_count; index++) {
    convert_node(self->to, &self->nodes[index]);
  }
}
