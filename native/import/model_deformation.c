/* The skin and morph targets of a node's mesh. */
#include "base/error.h"
#include "import/base/report.h"
#include "import/model.h"

#include <cglm/cglm.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* A vertex that loses more of its weights than this moves visibly otherwise. */
static const float HARMLESS_LOSS = 0.05F;

/* Counts the bones, the morph targets and the source's vertices. */
static cooked_deformation count_parts(const scene_node *node) {
  cooked_deformation counts = {.bone_count = node->skin ? node->skin->bone_count : 0,
                               .morph_count = node->mesh->morph_count};
  for (uint32_t index = 0; index < node->mesh->primitive_count; index++) {
    counts.vertex_count += node->mesh->primitives[index].vertex_count;
  }
  if (counts.bone_count > MAX_BONES || counts.morph_count > MAX_MORPHS) {
    report_warning("a mesh with over %d bones or %d morph targets stays rigid", MAX_BONES,
                   MAX_MORPHS);
    counts.bone_count = counts.morph_count = 0;
  }
  return counts;
}

/* Each vertex keeps its heaviest bones. Returns the greatest share of its weights that one lost. */
static float read_skin(const deformation *self, const scene_primitive *primitive, vec4 *rows) {
  size_t stride = deformation_stride(&self->header);
  float *totals = allocate(primitive->vertex_count, sizeof *totals);
  for (uint32_t index = 0; index < primitive->influence_count; index++) {
    scene_influence pull = primitive->influences[index];
    vec4 *row = rows + pull.vertex * stride;
    int lightest = 0;
    for (int slot = 1; slot < VERTEX_BONES; slot++) {
      lightest = row[1][slot] < row[1][lightest] ? slot : lightest;
    }
    totals[pull.vertex] += pull.weight;
    if (pull.weight > row[1][lightest] && isfinite(pull.weight)) {
      row[0][lightest] = (float)pull.bone;
      row[1][lightest] = pull.weight;
    }
  }

  float loss = 0;
  for (size_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
    float *weights = rows[vertex * stride + 1];
    float sum = glm_vec4_hadd(weights);
    glm_vec4_scale(weights, sum > 0 ? 1 / sum : 0, weights);
    loss = fmaxf(loss, sum > 0 ? 1 - sum / totals[vertex] : 0);
  }
  free(totals);
  return loss;
}

static void read_change(float (*changes)[3], size_t vertex, float factor, float *change) {
  if (changes && isfinite(glm_vec3_hadd(changes[vertex]))) {
    glm_vec3_scale(changes[vertex], factor, change);
  }
}

static void read_morphs(const deformation *self, const scene_primitive *primitive, vec4 *rows) {
  size_t stride = deformation_stride(&self->header);
  for (size_t index = 0; primitive->morphs && index < self->header.morph_count; index++) {
    const scene_morph *target = &primitive->morphs[index];
    for (size_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
      vec4 *changes = rows + vertex * stride + 2 * (index + (self->header.bone_count > 0));
      read_change(target->positions, vertex, self->scale, changes[0]);
      read_change(target->normals, vertex, 1, changes[1]);
    }
  }
}

/* Points each vertex at the first that has the same row, so that welding can join them. */
static void find_twins(deformation *self) {
  size_t count = self->header.vertex_count;
  size_t stride = deformation_stride(&self->header);
  uint64_t *hashes = allocate(count, sizeof *hashes);
  for (size_t vertex = 0; vertex < count; vertex++) {
    hashes[vertex] = XXH3_64bits(self->rows + vertex * stride, stride * sizeof(vec4));
  }
  self->twins = allocate(count, sizeof *self->twins);
  meshopt_generateVertexRemap(self->twins, NULL, count, hashes, count, sizeof *hashes);

  uint32_t *firsts = allocate(count, sizeof *firsts);
  for (size_t vertex = count; vertex-- > 0;) {
    firsts[self->twins[vertex]] = vertex;
  }
  for (size_t vertex = 0; vertex < count; vertex++) {
    self->twins[vertex] = firsts[self->twins[vertex]];
  }
  free(firsts);
  free(hashes);
}

deformation deformation_read(const model *self, const scene_node *node) {
  deformation read = {.header = count_parts(node), .skin = node->skin, .scale = self->scale};
  size_t stride = deformation_stride(&read.header);
  if (stride == 0) {
    return read;
  }

  vec4 *rows = read.rows = allocate(read.header.vertex_count * stride, sizeof(vec4));
  for (uint32_t index = 0; index < node->mesh->primitive_count; index++) {
    const scene_primitive *primitive = &node->mesh->primitives[index];
    if (read.header.bone_count && read_skin(&read, primitive, rows) > HARMLESS_LOSS) {
      report_warning("the skin of '%s' has vertices on more than %d bones, which keep only their "
                     "heaviest",
                     node->name, VERTEX_BONES);
    }
    read_morphs(&read, primitive, rows);
    rows += primitive->vertex_count * stride;
  }
  find_twins(&read);
  return read;
}

uint32_t deformation_cook(const deformation *self, cooked_writer *writer, const uint32_t *sources,
                          uint32_t count) {
  cooked_deformation header = self->header;
  header.vertex_count = count;
  size_t stride = deformation_stride(&header);
  size_t total = 1 + 3 * header.bone_count + count * stride;
  vec4 *texels = allocate(total, sizeof(vec4));
  vec4 *next = texels;

  memcpy(next++, &header, sizeof header);
  for (uint32_t bone = 0; bone < header.bone_count; bone++, next += 3) {
    mat4 matrix;
    memcpy(matrix, self->skin->bones[bone].from_mesh, sizeof matrix);
    glm_vec3_scale(matrix[3], self->scale, matrix[3]);
    glm_mat4_transpose(matrix);
    memcpy(next, matrix, 3 * sizeof(vec4));
  }
  for (uint32_t vertex = 0; vertex < count; vertex++, next += stride) {
    memcpy(next, self->rows + sources[vertex] * stride, stride * sizeof(vec4));
  }
  uint32_t section = cooked_add(writer, LL_COOKED_MOTION, texels, total * sizeof(vec4));
  free(texels);
  return section;
}

void deformation_free(deformation *self) {
  free(self->rows);
  free(self->twins);
}

static void describe(const model *self, const scene_node *node, cooked_deformation counts) {
  json *out = self->description;
  json_open(out, NULL, '{');
  json_number(out, "node", model_node_number(self, node));
  json_open(out, "bones", '[');
  for (uint32_t bone = 0; bone < counts.bone_count; bone++) {
    json_number(out, NULL, model_node_number(self, node->skin->bones[bone].node));
  }
  json_close(out, ']');

  json_open(out, "morphs", '[');
  for (uint32_t morph = 0; morph < counts.morph_count; morph++) {
    const char *name = node->mesh->morph_names ? node->mesh->morph_names[morph] : NULL;
    json_open(out, NULL, '{');
    json_string(out, "name", name ? name : "");
    json_number(out, "weight", node->morph_weights ? node->morph_weights[morph] : 0);
    json_close(out, '}');
  }
  json_close(out, ']');
  json_close(out, '}');
}

void model_cook_deformers(const model *self) {
  json_open(self->description, "deformers", '[');
  for (uint32_t index = self->first_node; index < self->scene->node_count; index++) {
    const scene_node *node = &self->scene->nodes[index];
    cooked_deformation counts = node->mesh ? count_parts(node) : (cooked_deformation){0};
    if (deformation_stride(&counts)) {
      describe(self, node, counts);
    }
  }
  json_close(self->description, ']');
}
