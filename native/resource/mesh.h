/* What the rest of the native layer reads of a mesh. */
#pragma once

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct mesh_data {
  pool_item item;
  ll_mesh_desc desc; /* always has at least one part */
  float min[3], max[3];
  float center[3], radius; /* a sphere around every vertex */
  bool colored;            /* some vertex is not white */
  gpu_buffer vertex_buffer, index_buffer;
} mesh_data;

/* NULL if the handle is stale. */
mesh_data *mesh_find(ll_mesh mesh);

/* Changes whenever an existing mesh is replaced or destroyed. */
uint64_t mesh_revision(void);

/* Fills the mesh's buffers if they are empty. Needs gpu_start. */
void mesh_upload(mesh_data *self);
