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

static void make_levels(const ll_mesh_desc *desc, mesh_levels *levels) {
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
  if (used) {
    gpu_buffer_fill(&levels->indices, GPU_STATIC, indices, used * sizeof *indices);
  }
  free(indices);
}

const mesh_levels *mesh_levels_of(mesh_data *self) {
  if (!self->levels) {
    mesh_upload(self);
    self->levels = allocate(1, sizeof *self->levels);
    make_levels(&self->desc, self->levels);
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
