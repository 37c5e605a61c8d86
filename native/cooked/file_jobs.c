/* Jobs that read a file, hash one, or read a section of a cooked one. */
#include "cooked/file_jobs.h"

#include "base/error.h"
#include "bundle/bundle.h"
#include "cooked/reader.h"
#include "jobs/jobs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct reading {
  ll_status (*read)(struct reading *self);
  char *path;
  uint32_t section;
  int32_t type;
  ll_file result;
} reading;

static ll_status read_section(reading *self) {
  ll_cooked *cooked = cooked_read_as(self->path, self->section, self->type);
  if (!cooked) {
    return LL_FAILED;
  }
  self->result = (ll_file){.bytes = cooked->bytes, .size = cooked->size};
  cooked->bytes = NULL;
  ll_cooked_free(cooked);
  return LL_OK;
}

static ll_status read_whole(reading *self) {
  FILE *file = bundle_open(self->path);
  if (!file) {
    return fail(LL_FAILED, "%s", strerror(errno));
  }

  /* A folder opens, and claims any size, but no byte of it can be read. */
  bool readable = fgetc(file) != EOF || !ferror(file);
  long size = readable && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  readable = size >= 0 && fseek(file, 0, SEEK_SET) == 0;
  if (readable) {
    char *bytes = reallocate(NULL, size, 1);
    self->result = (ll_file){.bytes = bytes, .size = fread(bytes, 1, size, file)};
  }
  ll_status status = readable && !ferror(file) ? LL_OK : fail(LL_FAILED, "%s", strerror(errno));
  fclose(file);
  return status;
}

static ll_status read_hash(reading *self) {
  return ll_hash_file(self->path, &self->result.hash);
}

static ll_status run(void *work) {
  return ((reading *)work)->read(work);
}

static void free_reading(void *work) {
  reading *self = work;
  free((void *)self->result.bytes);
  free(self->path);
  free(self);
}

static const job_type READING = {run, free_reading};

static ll_job create(const char *path, reading work) {
  work.path = duplicate(path, strlen(path) + 1, 1);
  return job_create(&READING, duplicate(&work, 1, sizeof work));
}

ll_job ll_file_read(const char *path) {
  return create(path, (reading){.read = read_whole});
}

ll_job ll_file_hash_read(const char *path) {
  return create(path, (reading){.read = read_hash});
}

ll_job ll_section_read(const char *path, uint32_t section, int32_t type) {
  return create(path, (reading){.read = read_section, .section = section, .type = type});
}

const ll_file *ll_file_of(ll_job job) {
  const reading *done = job_result(job, &READING);
  return done ? &done->result : NULL;
}

char *file_job_take(ll_job job, size_t *size) {
  reading *done = job_result(job, &READING);
  ll_file file = done ? done->result : (ll_file){0};
  if (done) {
    done->result = (ll_file){0};
  }
  ll_job_destroy(job);
  *size = file.size;
  return (char *)file.bytes;
}
