/* A mesh's bones and morph targets, and how far they can take it. */
#include "resource/mesh.h"

#include "base/error.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static const float *row_of(const mesh_deformation *self, size_t vertex) {
  return self
      ->texels[(size_t)3 * self->header.bone_count + vertex * deformation_stride(&self->header)];
}

/* Returns false if a vertex names a bone that there is not. */
static bool find_spheres(mesh_deformation *self, const ll_vertex *vertices) {
  uint32_t bones = self->header.bone_count;
  vec3(*boxes)[2] = allocate(bones + 1, sizeof *boxes);
  for (uint32_t bone = 0; bone <= bones; bone++) {
    glm_aabb_invalidate(boxes[bone]);
  }

  bool sound = true;
  for (size_t vertex = 0; sound && vertex < self->header.vertex_count; vertex++) {
    const float *row = row_of(self, vertex);
    bool loose = !bones || row[4] + row[5] + row[6] + row[7] == 0;
    for (int slot = 0; sound && slot < VERTEX_BONES; slot++) {
      sound = !bones || (row[slot] >= 0 && row[slot] < bones);
      if (sound && (loose || row[VERTEX_BONES + slot] > 0)) {
        vec3 *box = boxes[loose ? bones : (uint32_t)row[slot]];
        glm_vec3_minv(box[0], (float *)vertices[vertex].position, box[0]);
        glm_vec3_maxv(box[1], (float *)vertices[vertex].position, box[1]);
      }
    }
  }

  self->spheres = allocate(bones + 1, sizeof *self->spheres);
  for (uint32_t bone = 0; bone <= bones; bone++) {
    glm_aabb_center(boxes[bone], self->spheres[bone]);
    self->spheres[bone][3] = glm_aabb_isvalid(boxes[bone]) ? glm_aabb_radius(boxes[bone]) : -1;
  }
  free(boxes);
  return sound;
}

static void find_reaches(mesh_deformation *self) {
  self->morph_reaches = allocate(self->header.morph_count, sizeof(float));
  for (size_t vertex = 0; vertex < self->header.vertex_count; vertex++) {
    for (size_t morph = 0; morph < self->header.morph_count; morph++) {
      const float *change = row_of(self, vertex) + 8 * (morph + (self->header.bone_count > 0));
      self->morph_reaches[morph] =
          fmaxf(self->morph_reaches[morph], glm_vec3_norm((float *)change));
    }
  }
}

ll_status ll_mesh_set_deformation(ll_mesh mesh, const char *bytes, size_t size) {
  mesh_data *owner = mesh_find(mesh);
  cooked_deformation header = {0};
  if (bytes && size >= sizeof header) {
    memcpy(&header, bytes, sizeof header);
  }
  size_t count =
      (size_t)3 * header.bone_count + (size_t)header.vertex_count * deformation_stride(&header);
  bool sound = owner && bytes && header.vertex_count == owner->desc.vertex_count &&
               header.bone_count <= MAX_BONES && header.morph_count <= MAX_MORPHS &&
               size == sizeof header + count * sizeof(vec4);
  if (sound) {
    mesh_deformation_release(owner);
    mesh_deformation *self = owner->deformation = allocate(1, sizeof *self);
    *self = (mesh_deformation){.header = header,
                               .texels = duplicate(bytes + sizeof header, count, sizeof(vec4)),
                               .texel_count = count};
    find_reaches(self);
    sound = find_spheres(self, owner->desc.vertices);
    if (!sound) {
      mesh_deformation_release(owner);
    }
  }
  return sound ? LL_OK
               : fail(LL_INVALID, "the cooked file is damaged: a skin does not fit its mesh");
}

void mesh_deformation_bind(mesh_data *self, uint32_t binding) {
  mesh_deformation *shape = self->deformation;
  if (!shape->buffer.id) {
    mesh_upload(self);
    gpu_buffer_fill(&shape->buffer, GPU_STATIC, shape->texels, shape->texel_count * sizeof(vec4));
  }
  gpu_bind_table(binding, shape->buffer, GPU_TABLE_VEC4);
}

void mesh_deformation_release(mesh_data *self) {
  mesh_deformation *shape = self->deformation;
  if (shape) {
    gpu_buffer_release(&shape->buffer);
    free(shape->texels);
    free(shape->spheres);
    free(shape->morph_reaches);
    free(shape);
    self->deformation = NULL;
  }
}
