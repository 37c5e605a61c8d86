/* Jobs that build a mesh from a cooked file, so that the main thread only names it. */
#include "base/error.h"
#include "cooked/reader.h"
#include "jobs/jobs.h"
#include "resource/mesh.h"

#include <stdlib.h>
#include <string.h>

typedef struct reading {
  char *path;
  uint32_t section, deformation;
  mesh_data mesh;
} reading;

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
  free(self->path);
  free(self);
}

static const job_type MESH = {read_mesh, free_reading};

ll_job ll_mesh_read(const char *path, uint32_t section, uint32_t deformation) {
  reading work = {.section = section, .deformation = deformation};
  work.path = duplicate(path, strlen(path) + 1, 1);
  return job_create(&MESH, duplicate(&work, 1, sizeof work));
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
