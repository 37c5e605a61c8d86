/* The blend shapes of an FBX node's mesh. A channel has one number, and leads through its shapes as
   that grows. Each shape is a morph target. */
#include "base/error.h"
#include "import/base/report.h"
#include "import/fbx/model.h"

#include <cglm/cglm.h>
#include <meshoptimizer.h>
#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

static const float FULL = 100;

typedef struct channel {
  const fbx_object *object, *geometry;
  fbx_object **shapes;
  uint32_t shape_count;
  fbx_array stops; /* the number at which each shape is whole */
  float rest;
  fbx_motion motion;
} channel;

static channel read_channel(const fbx_model *self, const fbx_object *object) {
  channel read = {.object = object, .shapes = fbx_sources(object, "Geometry", "Shape")};
  while (read.shapes[read.shape_count]) {
    read.shape_count++;
  }
  double usual = fbx_number(fbx_child(object->record, "DeformPercent"), 0, 0);
  read.rest = fbx_number(fbx_own_property(object, "DeformPercent"), FBX_VALUE, usual);

  /* Blender has a weight for each of the shape's points there. */
  if (!self->document.blender_version) {
    read.stops = fbx_numbers(object->record, "FullWeights");
  }
  return read;
}

/* An stb array. */
static channel *channels_of(const fbx_model *self, const fbx_node *node) {
  channel *channels = NULL;
  for (fbx_object **geometry = fbx_sources(node->model, "Geometry", "Mesh"); *geometry;
       geometry++) {
    for (fbx_object **set = fbx_sources(*geometry, "Deformer", "BlendShape"); *set; set++) {
      for (fbx_object **each = fbx_sources(*set, "Deformer", "BlendShapeChannel"); *each; each++) {
        arrput(channels, read_channel(self, *each));
        arrlast(channels).geometry = *geometry;
      }
    }
  }
  return channels;
}

/* A shape of -1 is the mesh itself. */
static float stop_of(const channel *self, int shape) {
  if (shape < 0) {
    return 0;
  }
  return (size_t)shape < self->stops.count ? self->stops.items[shape]
                                           : FULL * (shape + 1) / self->shape_count;
}

/* The shape whose stop is next beyond `from`, upwards or downwards; or -2. */
static int shape_beyond(const channel *self, float from, float way) {
  int nearest = -2;
  for (int shape = -1; shape < (int)self->shape_count; shape++) {
    float stop = stop_of(self, shape);
    if ((stop - from) * way > 0 && (nearest == -2 || (stop - stop_of(self, nearest)) * way < 0)) {
      nearest = shape;
    }
  }
  return nearest;
}

/* Mixes the shapes on either side of the number, or goes on beyond the last two. */
static void weigh_shapes(const channel *self, float number, float *weights) {
  memset(weights, 0, self->shape_count * sizeof *weights);
  int upper = shape_beyond(self, number, 1);
  upper = upper == -2 ? shape_beyond(self, INFINITY, -1) : upper;
  int other = shape_beyond(self, stop_of(self, upper), -1);
  other = other == -2 ? shape_beyond(self, stop_of(self, upper), 1) : other;
  if (other == -2) {
    return;
  }

  float share = (number - stop_of(self, other)) / (stop_of(self, upper) - stop_of(self, other));
  if (upper >= 0) {
    weights[upper] = share;
  }
  if (other >= 0) {
    weights[other] = 1 - share;
  }
}

static void sample_weights(const void *subject, double time, float *weights) {
  const channel *channels = subject;
  for (const channel *each = channels; each < channels + arrlen(channels); each++) {
    vec3 number = {each->rest};
    fbx_motion_apply(&each->motion, time, FBX_MIX_SUMS, number);
    weigh_shapes(each, number[0], weights);
    weights += each->shape_count;
  }
}

float *fbx_morph_weights(const fbx_model *self, const fbx_node *node) {
  uint32_t count = node->mesh_holder->mesh->morph_count;
  if (count == 0) {
    return NULL;
  }
  float *weights = scene_allocate(count, sizeof *weights);
  channel *channels = channels_of(self, node);
  sample_weights(channels, 0, weights);
  arrfree(channels);
  return weights;
}

bool fbx_morph_track(const fbx_model *self, const fbx_take *take, const fbx_node *node,
                     scene_track *track) {
  channel *channels = channels_of(self, node);
  double *times = NULL;
  bool moves = false;
  for (channel *each = channels; each < channels + arrlen(channels); each++) {
    each->motion = fbx_motion_of(take, each->object, "DeformPercent");
    fbx_motion_times(&each->motion, &times);
    moves = moves || each->motion.layer_count;
  }
  if (moves) {
    uint32_t width = node->mesh_holder->mesh->morph_count;
    *track = fbx_bake(take, (fbx_signal){TRACK_WEIGHTS, width, sample_weights, channels}, times);
    track->node = node->mesh_holder;
  }
  arrfree(times);
  arrfree(channels);
  return moves;
}

/* What a shape adds to each control point, or NULL if that is nothing. The caller frees it. */
static vec3 *read_changes(const channel *owner, const fbx_object *shape, const char *name,
                          fbx_array shares, mat3 matrix) {
  uint32_t point_count = fbx_count(owner->geometry->record, "Vertices") / 3;
  fbx_array points = fbx_numbers(shape->record, "Indexes");
  fbx_array given = fbx_numbers(shape->record, name);
  vec3 *changes = NULL;
  for (size_t index = 0; index < points.count && index < given.count / 3; index++) {
    const double *item = given.items + 3 * index;
    vec3 change = {item[0], item[1], item[2]};
    glm_vec3_scale(change, shares.count == points.count ? shares.items[index] / FULL : 1, change);
    if (points.items[index] >= 0 && points.items[index] < point_count && !glm_vec3_eq(change, 0)) {
      changes = changes ? changes : allocate(point_count, sizeof *changes);
      glm_mat3_mulv(matrix, change, changes[(size_t)points.items[index]]);
    }
  }
  return changes;
}

static void *spread(vec3 *changes, const scene_primitive *primitive, const uint32_t *points) {
  vec3 *spread = scene_allocate(primitive->vertex_count, sizeof *spread);
  for (uint32_t vertex = 0; changes && vertex < primitive->vertex_count; vertex++) {
    glm_vec3_copy(changes[points[vertex]], spread[vertex]);
  }
  return spread;
}

/* The normal of each group of corners, moved by `changes` unless that is NULL. */
static vec3 *group_normals(const scene_primitive *primitive, const unsigned *groups,
                           vec3 *changes) {
  vec3 *sums = allocate(primitive->vertex_count, sizeof *sums);
  for (uint32_t first = 0; first < primitive->index_count; first += 3) {
    const uint32_t *corners = primitive->indices + first;
    vec3 at[3];
    for (int corner = 0; corner < 3; corner++) {
      glm_vec3_add(primitive->positions[corners[corner]],
                   changes ? changes[corners[corner]] : GLM_VEC3_ZERO, at[corner]);
    }
    vec3 facing;
    glm_vec3_sub(at[1], at[0], at[1]);
    glm_vec3_sub(at[2], at[0], at[2]);
    glm_vec3_cross(at[1], at[2], facing);
    for (int corner = 0; corner < 3; corner++) {
      glm_vec3_add(sums[groups[corners[corner]]], facing, sums[groups[corners[corner]]]);
    }
  }
  for (uint32_t group = 0; group < primitive->vertex_count; group++) {
    glm_vec3_normalize(sums[group]);
  }
  return sums;
}

/* Blender's shapes have no normals. Corners that are smooth together turn as their faces do. */
static void make_normals(const scene_primitive *primitive, const uint32_t *points,
                         scene_morph *morph) {
  size_t count = primitive->vertex_count;
  const struct meshopt_Stream streams[] = {{points, sizeof *points, sizeof *points},
                                           {primitive->normals, sizeof(vec3), sizeof(vec3)}};
  unsigned *groups = allocate(count, sizeof *groups);
  meshopt_generateVertexRemapMulti(groups, primitive->indices, primitive->index_count, count,
                                   streams, 2);
  vec3 *before = group_normals(primitive, groups, NULL);
  vec3 *after = group_normals(primitive, groups, morph->positions);
  for (uint32_t corner = 0; corner < primitive->index_count; corner++) {
    uint32_t vertex = primitive->indices[corner];
    if (!glm_vec3_eq(after[groups[vertex]], 0)) {
      glm_vec3_sub(after[groups[vertex]], before[groups[vertex]], morph->normals[vertex]);
    }
  }
  free(after);
  free(before);
  free(groups);
}

static void add_morph(const fbx_model *self, const fbx_node *node, const channel *owner,
                      const fbx_object *shape, scene_mesh *mesh, const fbx_part *parts) {
  mat4 matrix;
  mat3 for_positions;
  mat3 for_normals;
  fbx_mesh_matrix(node, matrix);
  glm_mat4_pick3(matrix, for_positions);
  fbx_normal_matrix(matrix, for_normals);

  fbx_array shares = {0};
  if (self->document.blender_version) {
    shares = fbx_numbers(owner->object->record, "FullWeights");
  }
  vec3 *positions = read_changes(owner, shape, "Vertices", shares, for_positions);
  vec3 *normals = read_changes(owner, shape, "Normals", shares, for_normals);
  for (uint32_t index = 0; index < mesh->primitive_count; index++) {
    scene_primitive *primitive = &mesh->primitives[index];
    scene_morph *morph = &primitive->morphs[mesh->morph_count];
    bool is_its = parts[index].geometry == owner->geometry;
    morph->positions = spread(is_its ? positions : NULL, primitive, parts[index].points);
    morph->normals = spread(is_its ? normals : NULL, primitive, parts[index].points);
    if (is_its && positions && !normals && primitive->normals) {
      make_normals(primitive, parts[index].points, morph);
    }
  }
  mesh->morph_names[mesh->morph_count++] = shape->name[0] ? shape->name : owner->object->name;
  free(positions);
  free(normals);
}

void fbx_convert_morphs(const fbx_model *self, const fbx_node *node, scene_mesh *mesh,
                        const fbx_part *parts) {
  channel *channels = channels_of(self, node);
  size_t count = 0;
  for (ptrdiff_t index = 0; index < arrlen(channels); index++) {
    count += channels[index].shape_count;
  }
  mesh->morph_names = scene_allocate(count, sizeof(char *));
  for (uint32_t index = 0; index < mesh->primitive_count; index++) {
    mesh->primitives[index].morphs = scene_allocate(count, sizeof(scene_morph));
  }

  for (const channel *each = channels; each < channels + arrlen(channels); each++) {
    if (each->shape_count > 1) {
      report_warning(
          "the in-betweens of '%s' are morph targets of their own, which only its clips mix",
          each->shapes[each->shape_count - 1]->name);
    }
    for (fbx_object **shape = each->shapes; *shape; shape++) {
      add_morph(self, node, each, *shape, mesh, parts);
    }
  }
  arrfree(channels);
}
