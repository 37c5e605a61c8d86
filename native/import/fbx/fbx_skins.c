/* The skin of an FBX node's mesh. */
#include "base/error.h"
#include "import/base/report.h"
#include "import/fbx/model.h"

#include <cglm/cglm.h>
#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

/* How far a mesh may be from where it was bound: in metres, and in each part of an axis. */
static const float BIND_TOLERANCE = 1e-2F;

/* A bone's pull on a control point. */
typedef struct pull {
  uint32_t bone;
  float weight;
} pull;

static bool read_matrix(const fbx_object *cluster, const char *name, mat4 matrix) {
  fbx_array numbers = fbx_numbers(cluster->record, name);
  glm_mat4_identity(matrix);
  for (size_t index = 0; numbers.count == 16 && index < 16; index++) {
    matrix[index / 4][index % 4] = numbers.items[index];
  }
  return numbers.count == 16;
}

/* From the node's space in the file to the file's world, at rest. */
static void world_in_file(const fbx_node *node, mat4 world) {
  fbx_frame_matrix(node, world);
  for (const scene_node *each = node->node; each->parent; each = each->parent) {
    mat4 local;
    scene_node_matrix(each, local);
    glm_mat4_mul(local, world, world);
  }
  while (node->parent) {
    node = node->parent;
  }
  mat4 units;
  glm_scale_make(units, (vec3){1 / node->frame.unit, 1 / node->frame.unit, 1 / node->frame.unit});
  glm_mat4_mul(units, world, world);
}

/* Maya moves a skinned mesh by its bones, and then again by what its own node has moved. */
static void report_moved_mesh(const fbx_model *self, const fbx_node *node, mat4 bound) {
  mat4 world;
  world_in_file(node, world);
  for (int column = 0; column < 4; column++) {
    float scale = column == 3 ? self->nodes->frame.unit : 1 / glm_vec3_norm(bound[column]);
    if (glm_vec3_distance(world[column], bound[column]) * scale > BIND_TOLERANCE) {
      report_warning("'%s' has moved since it was skinned, and follows only its bones",
                     node->model->name);
    }
  }
}

static scene_bone read_bone(const fbx_model *self, const fbx_node *node, const fbx_node *bone,
                            const fbx_object *cluster) {
  mat4 link;
  mat4 matrix;
  bool has_link = read_matrix(cluster, "TransformLink", link);
  if (!read_matrix(cluster, "Transform", matrix)) {
    mat4 from_world;
    world_in_file(bone, from_world);
    glm_mat4_inv(has_link ? link : from_world, from_world);
    world_in_file(node, matrix);
    glm_mat4_mul(from_world, matrix, matrix);
  } else if (has_link && self->document.is_from_maya) {
    glm_mat4_mul(link, matrix, link);
    report_moved_mesh(self, node, link);
  }

  mat4 frame;
  fbx_frame_matrix(bone, frame);
  glm_mat4_mul(frame, matrix, matrix);
  fbx_frame_matrix(node, frame);
  glm_mat4_inv(frame, frame);
  glm_mat4_mul(matrix, frame, matrix);

  scene_bone read = {.node = bone->node};
  memcpy(read.from_mesh, matrix, sizeof matrix);
  return read;
}

static void report_other_skinning(const fbx_node *node, fbx_object **skins) {
  const char *type = fbx_text(fbx_child(skins[0]->record, "SkinningType"), 0);
  bool is_dual = strcmp(type, "DualQuaternion") == 0;
  fbx_array shares = fbx_numbers(skins[0]->record, "BlendWeights");
  for (size_t index = 0; strcmp(type, "Blend") == 0 && index < shares.count; index++) {
    is_dual = is_dual || shares.items[index] > 0;
  }
  if (is_dual) {
    report_warning("the dual quaternion skinning of '%s' is imported as linear", node->model->name);
  }
  if (skins[1]) {
    report_warning("'%s' has several skins, and only the first is imported", node->model->name);
  }
}

/* Adds a skin's bones to an stb array, and their pulls to one for each control point. */
static void read_clusters(const fbx_model *self, const fbx_node *node, const fbx_object *skin,
                          scene_bone **bones, pull **pulls, uint32_t point_count) {
  for (fbx_object **cluster = fbx_sources(skin, "Deformer", "Cluster"); *cluster; cluster++) {
    const fbx_object *model = fbx_sources(*cluster, "Model", NULL)[0];
    fbx_array points = fbx_numbers((*cluster)->record, "Indexes");
    fbx_array weights = fbx_numbers((*cluster)->record, "Weights");
    if (!model || !model->made) {
      if (points.count) {
        report_warning("a bone of '%s' is not in the file", node->model->name);
      }
      continue;
    }

    for (size_t index = 0; index < points.count && index < weights.count; index++) {
      if (points.items[index] >= 0 && points.items[index] < point_count) {
        pull each = {arrlenu(*bones), weights.items[index]};
        arrput(pulls[(size_t)points.items[index]], each);
      }
    }
    arrput(*bones, read_bone(self, node, model->made, *cluster));
  }
}

static void add_influences(scene_primitive *primitive, const uint32_t *points, pull **pulls) {
  scene_influence *influences = NULL;
  for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
    const pull *own = pulls[points[vertex]];
    for (ptrdiff_t index = 0; index < arrlen(own); index++) {
      arrput(influences, ((scene_influence){vertex, own[index].bone, own[index].weight}));
    }
  }
  primitive->influence_count = arrlenu(influences);
  primitive->influences = scene_copy(influences, arrlenu(influences) * sizeof *influences);
  arrfree(influences);
}

const scene_skin *fbx_convert_skin(const fbx_model *self, const fbx_node *node, scene_mesh *mesh,
                                   const fbx_part *parts) {
  scene_bone *bones = NULL;
  for (fbx_object **geometry = fbx_sources(node->model, "Geometry", "Mesh"); *geometry;
       geometry++) {
    fbx_object **skins = fbx_sources(*geometry, "Deformer", "Skin");
    if (!skins[0]) {
      continue;
    }
    report_other_skinning(node, skins);

    uint32_t point_count = fbx_count((*geometry)->record, "Vertices") / 3;
    pull **pulls = allocate(point_count, sizeof(pull *));
    read_clusters(self, node, skins[0], &bones, pulls, point_count);
    for (uint32_t index = 0; index < mesh->primitive_count; index++) {
      if (parts[index].geometry == *geometry) {
        add_influences(&mesh->primitives[index], parts[index].points, pulls);
      }
    }
    for (uint32_t point = 0; point < point_count; point++) {
      arrfree(pulls[point]);
    }
    free((void *)pulls);
  }

  scene_skin skin = {arrlenu(bones), scene_copy(bones, arrlenu(bones) * sizeof *bones)};
  arrfree(bones);
  return skin.bone_count ? scene_copy(&skin, sizeof skin) : NULL;
}
