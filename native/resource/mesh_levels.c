/* Levels of detail, made by meshoptimizer. */
#include "resource/mesh.h"

#include "base/error.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum {
  FEWEST_INDICES = 3 * 64, /* a mesh or level with fewer is not worth simplifying */
  REDUCTION = 3,           /* what each level aims to divide the triangles by */
};

static const float GREATEST_ERROR = 0.1F; /* as a share of the mesh's size */
static const float LEAST_SAVING = 0.2F;
static const float WORST_POSE = 2; /* how much further a real pose may stray than the strained */

/* Appends a simplified copy of each part, and returns how many indices that took. */
static uint32_t simplify(const ll_mesh_desc *desc, uint32_t divisor, uint32_t *indices,
                         uint32_t used, mesh_level *level) {
  const float *positions = desc->vertices->position;
  float size = meshopt_simplifyScale(positions, desc->vertex_count, sizeof(ll_vertex));
  unsigned options = desc->part_count > 1 ? meshopt_SimplifyLockBorder : 0;
  uint32_t count = 0;
  for (ll_mesh_part *part = level->parts; part < level->parts + desc->part_count; part++) {
    float error = 0;
    size_t whole = (size_t)part->index_count / 3 * 3;
    part->index_count = meshopt_simplify(indices + used + count, desc->indices + part->first_index,
                                         whole, positions, desc->vertex_count, sizeof(ll_vertex),
                                         whole / divisor, GREATEST_ERROR, options, &error);
    part->first_index = used + count;
    count += part->index_count;
    level->error = error * size > level->error ? error * size : level->error;
  }
  return count;
}

/* `originals` gives the number in the real mesh of each of the vertices in `desc`. */
static void make_levels(const ll_mesh_desc *desc, const uint32_t *originals, mesh_levels *levels) {
  size_t most = 0;
  for (uint32_t index = 0; index < desc->part_count; index++) {
    most += desc->parts[index].index_count;
  }
  uint32_t *indices = allocate(most * MESH_SIMPLER_LEVELS, sizeof *indices);
  uint32_t used = 0;
  uint32_t divisor = 1;
  for (size_t before = most; before >= FEWEST_INDICES && levels->count < MESH_SIMPLER_LEVELS;) {
    mesh_level level = {.parts = duplicate(desc->parts, desc->part_count, sizeof(ll_mesh_part))};
    divisor *= REDUCTION;
    uint32_t count = simplify(desc, divisor, indices, used, &level);
    if (count == 0 || count > before * (1 - LEAST_SAVING)) {
      free(level.parts);
      break;
    }
    levels->at[levels->count++] = level;
    used += count;
    before = count;
  }
  meshopt_remapIndexBuffer(indices, indices, used, originals);
  if (used) {
    gpu_buffer_fill(&levels->indices, GPU_STATIC, indices, used * sizeof *indices);
  }
  free(indices);
}

/* Works on a copy without equal vertices. An edge between those would count as a seam, and stay. */
static void weld_and_make_levels(const ll_mesh_desc *desc, mesh_levels *levels) {
  if (desc->index_count < FEWEST_INDICES || desc->index_count % 3) {
    return;
  }
  uint32_t *remap = allocate(desc->vertex_count, sizeof *remap);
  uint32_t count =
      meshopt_generateVertexRemap(remap, desc->indices, desc->index_count, desc->vertices,
                                  desc->vertex_count, sizeof(ll_vertex));
  ll_vertex *vertices = allocate(count, sizeof *vertices);
  uint32_t *originals = allocate(count, sizeof *originals);
  for (uint32_t index = 0; index < desc->vertex_count; index++) {
    if (remap[index] < count) { /* it is in use */
      vertices[remap[index]] = desc->vertices[index];
      originals[remap[index]] = index;
    }
  }
  uint32_t *indices = allocate(desc->index_count, sizeof *indices);
  for (uint32_t index = 0; index < desc->index_count; index++) {
    indices[index] = remap[desc->indices[index]];
  }

  ll_mesh_desc welded = *desc;
  welded.vertices = vertices;
  welded.vertex_count = count;
  welded.indices = indices;
  make_levels(&welded, originals, levels);
  free(indices);
  free(originals);
  free(vertices);
  free(remap);
}

/* At rest a limb is straight, and would lose the rings that it bends with. */
static void make_strained_levels(const mesh_data *self) {
  ll_mesh_desc strained = self->desc;
  ll_vertex *vertices = duplicate(strained.vertices, strained.vertex_count, sizeof *vertices);
  mesh_deformation_strain(self->deformation, vertices);
  strained.vertices = vertices;
  weld_and_make_levels(&strained, self->levels);
  free(vertices);
  for (uint32_t level = 0; level < self->levels->count; level++) {
    self->levels->at[level].error *= WORST_POSE;
  }
}

const mesh_levels *mesh_levels_of(mesh_data *self) {
  if (!self->levels) {
    mesh_upload(self);
    self->levels = allocate(1, sizeof *self->levels);
    if (self->deformation) {
      make_strained_levels(self);
    } else {
      weld_and_make_levels(&self->desc, self->levels);
    }
  }
  return self->levels;
}

void mesh_levels_release(mesh_data *self) {
  if (!self->levels) {
    return;
  }
  for (uint32_t level = 0; level < self->levels->count; level++) {
    free(self->levels->at[level].parts);
  }
  gpu_buffer_release(&self->levels->indices);
  free(self->levels);
  self->levels = NULL;
}
