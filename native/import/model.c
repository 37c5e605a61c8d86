/* Reading a model, standing it up, and cooking its parts. */
#include "import/model.h"

#include "import/assimp/reader.h"
#include "import/base/options.h"
#include "import/base/source.h"
#include "import/collider_choice.h"
#include "import/fbx/reader.h"
#include "import/gltf/reader.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static bool read_scene(const char *name, scene *read) {
  if (source_has_extension(name, "gltf") || source_has_extension(name, "glb")) {
    gltf_result result = gltf_read(name, read);
    if (result != GLTF_VERSION_1) {
      return result == GLTF_READ;
    }
  }

  source file = {0};
  file.bytes = source_read_named(name, name, &file.size);
  bool is_fbx = source_has_extension(name, "fbx");
  bool is_read = file.bytes && (is_fbx ? fbx_read : assimp_read)(name, &file, read);
  free(file.bytes);
  return is_read;
}

/* Turns Z to where Y was. */
static void stand_up(scene_node *node) {
  mat4 turn = {{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};
  mat4 matrix;
  scene_node_matrix(node, matrix);
  glm_mat4_mul(turn, matrix, matrix);
  scene_node_set_matrix(node, matrix);
}

static void leave_out_unwanted(scene *read) {
  bool lights = option_boolean("lights", true);
  bool cameras = option_boolean("cameras", true);
  bool visibility = option_boolean("visibility", true);
  for (scene_node *node = read->nodes; node < read->nodes + read->node_count; node++) {
    node->light = lights ? node->light : NULL;
    node->camera = cameras ? node->camera : NULL;
    node->hidden = visibility && node->hidden;
  }
}

static bool is_at_origin(const scene_node *node) {
  mat4 matrix;
  scene_node_matrix(node, matrix);
  for (int column = 0; column < 4; column++) {
    for (int row = 0; row < 4; row++) {
      if (!glm_eq(matrix[column][row], column == row)) {
        return false;
      }
    }
  }
  return true;
}

static bool is_moved_or_a_bone(const scene *read, const scene_node *wanted) {
  for (const scene_clip *clip = read->clips; clip < read->clips + read->clip_count; clip++) {
    for (uint32_t index = 0; index < clip->track_count; index++) {
      if (clip->tracks[index].node == wanted) {
        return true;
      }
    }
  }
  for (const scene_node *node = read->nodes; node < read->nodes + read->node_count; node++) {
    for (uint32_t index = 0; node->skin && index < node->skin->bone_count; index++) {
      if (node->skin->bones[index].node == wanted) {
        return true;
      }
    }
  }
  return false;
}

static bool root_does_something(const scene *read) {
  const scene_node *root = read->nodes;
  return root->mesh || root->light || root->camera || root->extras || root->hidden ||
         !is_at_origin(root) || is_moved_or_a_bone(read, root);
}

static bool cook_scene(scene *read, float unit, cooked_writer *writer, json *description) {
  if (strcmp(option_text("up_axis", "file"), "z") == 0) {
    stand_up(read->top ? read->top : read->nodes);
  }
  leave_out_unwanted(read);
  choose_colliders(read);

  float scale = unit * option_number("scale", 1);
  model self = {read, writer, description, scale, !root_does_something(read)};
  if (!model_cook_nodes(&self)) {
    return false;
  }
  model_cook_materials(&self);
  model_cook_images(&self);
  model_cook_deformers(&self);
  model_cook_clips(&self);
  if (read->extras) {
    json_verbatim(description, "extras", read->extras);
  }
  return true;
}

bool model_cook(const char *name, float unit, cooked_writer *writer, json *description) {
  scene read = {0};
  bool cooked = read_scene(name, &read) && cook_scene(&read, unit, writer, description);
  scene_free_all();
  return cooked;
}
