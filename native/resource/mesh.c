/* Meshes in main memory, and their copies on the GPU. */
#include "resource/mesh.h"

#include "base/error.h"
#include "platform/window.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static pool meshes = POOL(mesh_data, "mesh", 1 << 18, ll_mesh_destroy);
static uint64_t revision;
static bool hooked;

mesh_data *mesh_find(ll_mesh mesh) {
  return pool_find(&meshes, mesh);
}

uint64_t mesh_revision(void) {
  return revision;
}

static ll_status validate(const ll_mesh_desc *desc) {
  if ((desc->vertex_count && !desc->vertices) || (desc->index_count && !desc->indices) ||
      (desc->part_count && !desc->parts)) {
    return fail(LL_INVALID, "a mesh counts vertices, indices or parts that it does not give");
  }
  if (desc->index_count % 3 != 0) {
    return fail(LL_INVALID, "a mesh needs three indices a triangle, not %u in all",
                desc->index_count);
  }
  for (uint32_t index = 0; index < desc->index_count; index++) {
    if (desc->indices[index] >= desc->vertex_count) {
      return fail(LL_INVALID, "a triangle uses a vertex past the mesh's %u", desc->vertex_count);
    }
  }
  for (uint32_t index = 0; index < desc->vertex_count; index++) {
    const float *position = desc->vertices[index].position;
    if (!isfinite(position[0] + position[1] + position[2])) {
      return fail(LL_INVALID, "a vertex's position is not a finite number");
    }
  }
  for (uint32_t index = 0; index < desc->part_count; index++) {
    const ll_mesh_part *part = &desc->parts[index];
    if ((uint64_t)part->first_index + part->index_count > desc->index_count) {
      return fail(LL_INVALID, "a part reaches past the mesh's %u indices", desc->index_count);
    }
  }
  return LL_OK;
}

static void measure(mesh_data *self) {
  ll_vertex *vertices = (ll_vertex *)self->desc.vertices;
  uint32_t count = self->desc.vertex_count;

  glm_vec3_broadcast(count ? INFINITY : 0, self->min);
  glm_vec3_broadcast(count ? -INFINITY : 0, self->max);
  for (uint32_t index = 0; index < count; index++) {
    glm_vec3_minv(self->min, vertices[index].position, self->min);
    glm_vec3_maxv(self->max, vertices[index].position, self->max);
  }

  glm_vec3_center(self->min, self->max, self->center);
  float squared = 0;
  for (uint32_t index = 0; index < count; index++) {
    squared = glm_max(squared, glm_vec3_distance2(self->center, vertices[index].position));
  }
  self->radius = sqrtf(squared);
}

static bool has_colors(const ll_mesh_desc *desc) {
  static const uint8_t white[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
  for (uint32_t index = 0; index < desc->vertex_count; index++) {
    if (memcmp(desc->vertices[index].color, white, sizeof white) != 0) {
      return true;
    }
  }
  return false;
}

static void unload(mesh_data *self) {
  gpu_buffer_release(&self->vertex_buffer);
  gpu_buffer_release(&self->index_buffer);
  mesh_levels_release(self);
  if (self->deformation) {
    gpu_buffer_release(&self->deformation->buffer);
  }
}

static void unload_all(void) {
  POOL_EACH (mesh_data, self, &meshes) {
    unload(self);
  }
  hooked = false;
}

void mesh_upload(mesh_data *self) {
  if (self->vertex_buffer.id) {
    return;
  }
  if (!hooked) {
    window_on_close(unload_all);
    hooked = true;
  }
  const ll_mesh_desc *desc = &self->desc;
  gpu_buffer_fill(&self->vertex_buffer, GPU_STATIC, desc->vertices,
                  desc->vertex_count * sizeof(ll_vertex));
  gpu_buffer_fill(&self->index_buffer, GPU_STATIC, desc->indices,
                  desc->index_count * sizeof(uint32_t));
}

static void release(const ll_mesh_desc *desc) {
  free((void *)desc->vertices);
  free((void *)desc->indices);
  free((void *)desc->parts);
}

static void store(mesh_data *self, const ll_mesh_desc *desc) {
  ll_mesh_part whole = {.index_count = desc->index_count};
  uint32_t part_count = desc->part_count ? desc->part_count : 1;

  /* `desc` may point into the data that it replaces. */
  ll_mesh_desc previous = self->desc;
  self->desc = (ll_mesh_desc){
      .vertices = duplicate(desc->vertices, desc->vertex_count, sizeof(ll_vertex)),
      .indices = duplicate(desc->indices, desc->index_count, sizeof(uint32_t)),
      .parts = duplicate(desc->part_count ? desc->parts : &whole, part_count, sizeof whole),
      .vertex_count = desc->vertex_count,
      .index_count = desc->index_count,
      .part_count = part_count,
  };
  release(&previous);
  measure(self);
  self->colored = has_colors(&self->desc);
  unload(self);
  mesh_deformation_release(self);
}

ll_mesh ll_mesh_create(const ll_mesh_desc *desc) {
  mesh_data *self = validate(desc) == LL_OK ? pool_add(&meshes) : NULL;
  if (!self) {
    return 0;
  }
  store(self, desc);
  return self->item.handle;
}

ll_status ll_mesh_set(ll_mesh mesh, const ll_mesh_desc *desc) {
  mesh_data *self = pool_get(&meshes, mesh);
  ll_status status = self ? validate(desc) : LL_STALE;
  if (status == LL_OK) {
    store(self, desc);
    self->version++;
    revision++;
  }
  return status;
}

const ll_mesh_desc *ll_mesh_get(ll_mesh mesh) {
  const mesh_data *self = pool_get(&meshes, mesh);
  return self ? &self->desc : NULL;
}

void ll_mesh_destroy(ll_mesh mesh) {
  mesh_data *self = mesh_find(mesh);
  if (self) {
    release(&self->desc);
    unload(self);
    mesh_deformation_release(self);
    pool_remove(&meshes, self);
    revision++;
  }
}
