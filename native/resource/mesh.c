/* Meshes in main memory, and their copies on the GPU. */
#include "resource/mesh.h"

#include "base/error.h"
#include "platform/window.h"

#include <stdlib.h>

static pool meshes = POOL(mesh_data, "mesh", 1 << 18, ll_mesh_destroy);
static uint64_t revision;
static bool hooked;

mesh_data *mesh_find(ll_mesh mesh) {
  return pool_find(&meshes, mesh);
}

uint64_t mesh_revision(void) {
  return revision;
}

static void unload(mesh_data *self) {
  gpu_buffer_release(&self->vertex_buffer);
  gpu_buffer_release(&self->index_buffer);
  gpu_buffer_release(&self->deformation_buffer);
  mesh_levels_release(self);
}

static void discard(mesh_data *self) {
  unload(self);
  mesh_free_contents(self);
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
  if (self->deformation) {
    gpu_buffer_fill(&self->deformation_buffer, GPU_STATIC, self->deformation->texels,
                    self->deformation->texel_count * sizeof(float[4]));
  }
}

const mesh_levels *mesh_levels_of(mesh_data *self) {
  if (!self->levels) {
    mesh_upload(self);
    mesh_levels_make(self);
  }
  return self->levels;
}

ll_mesh mesh_adopt(ll_mesh mesh, mesh_data *prepared) {
  mesh_data *self = mesh ? pool_get(&meshes, mesh) : pool_add(&meshes);
  if (!self) {
    mesh_free_contents(prepared);
    return 0;
  }
  prepared->item = self->item;
  prepared->version = mesh ? self->version + 1 : 0;
  revision += mesh != 0;
  discard(self);
  *self = *prepared;
  *prepared = (mesh_data){0};
  return self->item.handle;
}

ll_mesh ll_mesh_create(const ll_mesh_desc *desc) {
  mesh_data prepared;
  return mesh_prepare(&prepared, desc) == LL_OK ? mesh_adopt(0, &prepared) : 0;
}

ll_status ll_mesh_set(ll_mesh mesh, const ll_mesh_desc *desc) {
  mesh_data prepared;
  ll_status status = pool_get(&meshes, mesh) ? mesh_prepare(&prepared, desc) : LL_STALE;
  if (status == LL_OK) {
    mesh_adopt(mesh, &prepared);
  }
  return status;
}

ll_status ll_mesh_set_deformation(ll_mesh mesh, const char *bytes, size_t size) {
  mesh_data *self = pool_get(&meshes, mesh);
  if (!self) {
    return LL_STALE;
  }
  unload(self);
  return mesh_prepare_deformation(self, bytes, size);
}

const ll_mesh_desc *ll_mesh_get(ll_mesh mesh) {
  const mesh_data *self = pool_get(&meshes, mesh);
  return self ? &self->desc : NULL;
}

void ll_mesh_destroy(ll_mesh mesh) {
  mesh_data *self = mesh_find(mesh);
  if (self) {
    discard(self);
    pool_remove(&meshes, self);
    revision++;
  }
}
