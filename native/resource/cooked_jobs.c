/* Jobs that build a texture or a mesh from a cooked file, so that the main thread only names it. */
#include "base/error.h"
#include "cooked/file_jobs.h"
#include "jobs/jobs.h"
#include "resource/mesh.h"
#include "resource/texture.h"

#include <stdlib.h>
#include <string.h>

typedef struct reading {
  char *path;
  uint32_t section, deformation;
  ll_cooked *image;
  mesh_data mesh;
} reading;

static ll_status read_texture(void *work) {
  reading *self = work;
  self->image = cooked_read_as(self->path, self->section, LL_COOKED_IMAGE);
  return self->image ? LL_OK : LL_FAILED;
}

static ll_status read_mesh(void *work) {
  reading *self = work;
  ll_cooked *cooked = cooked_read_as(self->path, self->section, LL_COOKED_MESH);
  ll_status status = cooked ? mesh_prepare(&self->mesh, &cooked->mesh) : LL_FAILED;
  ll_cooked_free(cooked);
  if (status != LL_OK || !self->deformation) {
    return status;
  }

  cooked = cooked_read_as(self->path, self->deformation, LL_COOKED_MOTION);
  status = cooked ? mesh_prepare_deformation(&self->mesh, cooked->bytes, cooked->size) : LL_FAILED;
  ll_cooked_free(cooked);
  return status;
}

static void free_reading(void *work) {
  reading *self = work;
  mesh_free_contents(&self->mesh);
  ll_cooked_free(self->image);
  free(self->path);
  free(self);
}

static const job_type TEXTURE = {read_texture, free_reading};
static const job_type MESH = {read_mesh, free_reading};

static ll_job create(const job_type *type, const char *path, reading work) {
  work.path = duplicate(path, strlen(path) + 1, 1);
  return job_create(type, duplicate(&work, 1, sizeof work));
}

ll_job ll_texture_read(const char *path, uint32_t section) {
  return create(&TEXTURE, path, (reading){.section = section});
}

ll_texture ll_texture_commit(ll_texture texture, ll_job job, const ll_texture_desc *sampling) {
  reading *done = job_result(job, &TEXTURE);
  ll_texture filled = 0;
  if (done) {
    ll_texture_desc *image = &done->image->image;
    if (image->format == LL_FORMAT_SRGB && sampling->format == LL_FORMAT_DATA) {
      image->format = LL_FORMAT_DATA;
    }
    image->filter = sampling->filter;
    image->wrap_u = sampling->wrap_u;
    image->wrap_v = sampling->wrap_v;
    filled = texture_adopt(texture, image, (void *)done->image->bytes);
    done->image->bytes = NULL;
  }
  ll_job_destroy(job);
  return filled;
}

ll_job ll_mesh_read(const char *path, uint32_t section, uint32_t deformation) {
  return create(&MESH, path, (reading){.section = section, .deformation = deformation});
}

ll_mesh_part *ll_mesh_parts_of(ll_job job, uint32_t *count) {
  const reading *done = job_result(job, &MESH);
  *count = done ? done->mesh.desc.part_count : 0;
  return done ? (ll_mesh_part *)done->mesh.desc.parts : NULL;
}

ll_mesh ll_mesh_commit(ll_mesh mesh, ll_job job) {
  reading *done = job_result(job, &MESH);
  ll_mesh filled = done ? mesh_adopt(mesh, &done->mesh) : 0;
  ll_job_destroy(job);
  return filled;
}
