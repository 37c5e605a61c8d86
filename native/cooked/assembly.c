/* Joining placed meshes into one. */
#include "cooked/assembly.h"

#include "base/error.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

/* One part of one placed mesh. */
typedef struct run {
  ll_material material;
  const uint32_t *indices;
  uint32_t index_count, first_vertex, order;
  bool mirrored;
} run;

static int by_material(const void *left, const void *right) {
  const run *a = left;
  const run *b = right;
  if (a->material != b->material) {
    return a->material < b->material ? -1 : 1;
  }
  return a->order < b->order ? -1 : 1;
}

/* Returns whether the matrix mirrors, which turns triangles inside out. */
static bool place(const ll_mesh_desc *mesh, const float *columns, ll_vertex *placed) {
  mat4 matrix;
  memcpy(matrix, columns, sizeof matrix);

  /* The cofactors turn normals as the inverse transpose does, and exist at a scale of zero. */
  mat3 cofactors;
  glm_vec3_cross(matrix[1], matrix[2], cofactors[0]);
  glm_vec3_cross(matrix[2], matrix[0], cofactors[1]);
  glm_vec3_cross(matrix[0], matrix[1], cofactors[2]);
  bool mirrored = glm_vec3_dot(matrix[0], cofactors[0]) < 0;
  glm_mat3_scale(cofactors, mirrored ? -1 : 1);

  for (uint32_t index = 0; index < mesh->vertex_count; index++) {
    ll_vertex vertex = mesh->vertices[index];
    placed[index] = vertex;
    glm_mat4_mulv3(matrix, vertex.position, 1, placed[index].position);
    glm_mat3_mulv(cofactors, vertex.normal, placed[index].normal);
    glm_vec3_normalize(placed[index].normal);
  }
  return mirrored;
}

static void copy_triangles(const run *source, uint32_t *indices) {
  for (uint32_t index = 0; index < source->index_count; index += 3) {
    const uint32_t *corners = source->indices + index;
    indices[index] = source->first_vertex + corners[0];
    indices[index + 1] = source->first_vertex + corners[source->mirrored ? 2 : 1];
    indices[index + 2] = source->first_vertex + corners[source->mirrored ? 1 : 2];
  }
}

/* Counts what the result holds, with a part for every run. */
static bool measure(const ll_mesh_desc *const *meshes, size_t count, cooked_mesh *total) {
  uint64_t vertices = 0;
  uint64_t indices = 0;
  uint64_t parts = 0;
  for (size_t index = 0; index < count; index++) {
    vertices += meshes[index]->vertex_count;
    parts += meshes[index]->part_count;
    for (uint32_t part = 0; part < meshes[index]->part_count; part++) {
      indices += meshes[index]->parts[part].index_count;
    }
    if (vertices > COOKED_MAX_VERTICES || parts > COOKED_MAX_VERTICES ||
        indices > COOKED_MAX_INDICES) {
      return false;
    }
  }
  *total = (cooked_mesh){.vertex_count = vertices, .index_count = indices, .part_count = parts};
  return true;
}

char *assemble(const ll_mesh_desc *const *meshes, const cooked_placement *placements, size_t count,
               size_t *size) {
  cooked_mesh header;
  if (!measure(meshes, count, &header)) {
    fail(LL_FAILED, "the model is too large to use as one mesh (over %d vertices or %d triangles)",
         COOKED_MAX_VERTICES, COOKED_MAX_INDICES / 3);
    return NULL;
  }

  size_t vertex_bytes = header.vertex_count * sizeof(ll_vertex);
  size_t data_bytes = vertex_bytes + header.index_count * sizeof(uint32_t);
  size_t data_offset = sizeof header + header.part_count * sizeof(ll_mesh_part);
  char *bytes = allocate(data_offset + data_bytes, 1);
  ll_mesh_part *parts = (ll_mesh_part *)(bytes + sizeof header);
  ll_vertex *vertices = (ll_vertex *)(bytes + data_offset);
  uint32_t *indices = (uint32_t *)(bytes + data_offset + vertex_bytes);

  run *runs = allocate(header.part_count, sizeof *runs);
  uint32_t run_count = 0;
  uint32_t first_vertex = 0;
  for (size_t index = 0; index < count; index++) {
    const ll_mesh_desc *mesh = meshes[index];
    bool mirrored = place(mesh, placements[index].matrix, vertices + first_vertex);
    for (const ll_mesh_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
      runs[run_count] = (run){.material = part->material,
                              .indices = mesh->indices + part->first_index,
                              .index_count = part->index_count,
                              .first_vertex = first_vertex,
                              .order = run_count,
                              .mirrored = mirrored};
      run_count++;
    }
    first_vertex += mesh->vertex_count;
  }
  qsort(runs, run_count, sizeof *runs, by_material);

  header.part_count = 0;
  uint32_t first_index = 0;
  for (uint32_t index = 0; index < run_count; index++) {
    if (index == 0 || runs[index].material != runs[index - 1].material) {
      parts[header.part_count++] = (ll_mesh_part){first_index, 0, runs[index].material};
    }
    copy_triangles(&runs[index], indices + first_index);
    parts[header.part_count - 1].index_count += runs[index].index_count;
    first_index += runs[index].index_count;
  }
  free(runs);

  memcpy(bytes, &header, sizeof header);
  memmove(parts + header.part_count, vertices, data_bytes);
  *size = sizeof header + header.part_count * sizeof *parts + data_bytes;
  return bytes;
}
