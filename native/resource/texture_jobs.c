/* Jobs that get a cooked image ready for a texture, so that drawing it finds its files whole. */
#include "base/error.h"
#include "image/mipmap_file.h"
#include "jobs/jobs.h"
#include "resource/form_cooking.h"
#include "resource/texture.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_QUICK_PIXELS = 256 * 256
};

typedef struct reading {
  char *path, *form_path;
  ll_texture_desc sampling;
  texture_reading how;
  bool cooks;
  bool is_known;   /* another texture has the image, so `info` came from there */
  bool is_damaged; /* or it had it, and could not read it */
  image_info info;
  image_form form;
  ll_cooked_mipmaps result;
} reading;

static void choose_form(reading *self) {
  self->form = form_for(&self->info, texture_use(&self->sampling, self->how));
  self->result.path = self->form_path = mipmaps_path(self->path, self->form);
}

static bool has_whole_pixels(const reading *self) {
  if (!self->is_damaged) {
    /* An export's damage cannot be mended, so there the pixels are left until they are needed. */
    return ll_bundle_kind(self->path) || image_check_pixels(self->path);
  }
  void *pixels = image_read_pixels(self->path, &self->info).pixels;
  bool whole = pixels != NULL;
  free(pixels);
  return whole;
}

static ll_status run(void *work) {
  reading *self = work;
  if (!self->is_known) {
    if (!image_read_info(self->path, &self->info) || !has_whole_pixels(self)) {
      return LL_FAILED;
    }
    choose_form(self);
  }

  self->result.exists = self->result.exists || mipmaps_are_cooked(self->path, self->form);
  bool is_quick = self->info.width * self->info.height <= MOST_QUICK_PIXELS;
  if (!self->result.exists && (self->cooks || is_quick) && !ll_bundle_kind(self->path)) {
    if (!form_cook(self->path, &self->info, self->form)) {
      return LL_FAILED;
    }
    self->result.exists = mipmaps_are_cooked(self->path, self->form);
  }
  return LL_OK;
}

static void free_reading(void *work) {
  reading *self = work;
  free(self->path);
  free(self->form_path);
  free(self);
}

static const job_type TEXTURE = {run, free_reading};

ll_job ll_texture_read(const char *path, const ll_texture_desc *sampling, int32_t reader,
                       bool cooks) {
  reading *self = allocate(1, sizeof *self);
  *self = (reading){.path = duplicate(path, strlen(path) + 1, 1),
                    .sampling = *sampling,
                    .how = reader == LL_READER_CUTOUT   ? TEXTURE_CUTOUT
                           : reader == LL_READER_SHADER ? TEXTURE_CUSTOM
                                                        : TEXTURE_LINEAR,
                    .cooks = cooks};

  const shared_image *known = shared_image_find(path);
  self->is_damaged = known && known->is_damaged;
  if (known && !self->is_damaged) {
    self->is_known = true;
    self->info = known->info;
    choose_form(self);
    self->result.exists = !cooks && known->is_cooked[self->form];
  }
  return job_create(&TEXTURE, self);
}

const ll_cooked_mipmaps *ll_texture_mipmaps_of(ll_job job) {
  const reading *done = job_result(job, &TEXTURE);
  return done ? &done->result : NULL;
}

ll_texture ll_texture_commit(ll_texture texture, ll_job job) {
  const reading *done = job_result(job, &TEXTURE);
  ll_texture filled = 0;
  if (done) {
    shared_image *image = shared_image_take(done->path, &done->info);
    image->is_cooked[done->form] = done->result.exists;
    filled = texture_show(texture, image, &done->sampling);
  }
  ll_job_destroy(job);
  return filled;
}
