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

ll_status mesh_prepare_deformation(mesh_data *owner, const char *bytes, size_t size) {
  cooked_deformation header = {0};
  if (bytes && size >= sizeof header) {
    memcpy(&header, bytes, sizeof header);
  }
  size_t count =
      (size_t)3 * header.bone_count + (size_t)header.vertex_count * deformation_stride(&header);
  bool sound = bytes && header.vertex_count == owner->desc.vertex_count &&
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

/* From 0 to 1, and unlike its neighbours'. */
static float scatter(uint32_t number, int axis) {
  static const float steps[] = {0.8191725F, 0.6710436F, 0.5497005F};
  return fmodf(0.3F + (float)(number + 1) * steps[axis], 1);
}

/* Each bone turns about the middle of its vertices and shifts, in a way of its own. */
static void strain_bone(const mesh_deformation *self, uint32_t bone, mat4 pose) {
  const float turn = 0.8F;
  const float shift = 0.15F;
  vec3 axis = {scatter(bone, 0) - 0.5F, scatter(bone, 1) - 0.5F, scatter(bone, 2) - 0.5F};
  glm_vec3_normalize(axis);
  glm_rotate_atm(pose, self->spheres[bone], turn, axis);
  glm_vec3_muladds(axis, shift * self->spheres[bone][3], pose[3]);
}

void mesh_deformation_strain(const mesh_deformation *self, ll_vertex *vertices) {
  uint32_t bones = self->header.bone_count;
  mat4 *poses = allocate(bones, sizeof *poses);
  for (uint32_t bone = 0; bone < bones; bone++) {
    strain_bone(self, bone, poses[bone]);
  }

  for (size_t vertex = 0; vertex < self->header.vertex_count; vertex++) {
    float *row = (float *)row_of(self, vertex);
    float *position = vertices[vertex].position;
    /* Part way, so that the shape at rest counts too; and unevenly, so that no two cancel. */
    for (size_t morph = 0; morph < self->header.morph_count; morph++) {
      glm_vec3_muladds(row + 8 * (morph + (bones > 0)), 0.3F + 0.4F * scatter(morph, 0), position);
    }

    vec3 before;
    glm_vec3_copy(position, before);
    for (int slot = 0; bones && slot < VERTEX_BONES; slot++) {
      vec3 move;
      glm_mat4_mulv3(poses[(uint32_t)row[slot]], before, 1, move);
      glm_vec3_sub(move, before, move);
      glm_vec3_muladds(move, row[VERTEX_BONES + slot], position);
    }
    /* A damaged file may hold any numbers. */
    if (!isfinite(glm_vec3_norm2(position))) {
      glm_vec3_zero(position);
    }
  }
  free(poses);
}

void mesh_deformation_release(mesh_data *self) {
  mesh_deformation *shape = self->deformation;
  if (shape) {
    free(shape->texels);
    free(shape->spheres);
    free(shape->morph_reaches);
    free(shape);
    self->deformation = NULL;
  }
}
