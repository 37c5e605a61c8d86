/* Textures in main memory, and their copies on the GPU. */
#include "resource/texture.h"

#include "base/error.h"
#include "base/numbers.h"
#include "gpu/tasks.h"
#include "platform/window.h"
#include "resource/bleed.h"

#include <stdlib.h>
#include <string.h>

enum {
  LARGE_PIXELS = 512 * 512
};

typedef struct texture_upload {
  gpu_task task;
  ll_texture_desc desc;
  void *memory; /* its own only once the texture has let go */
  gpu_image image;
} texture_upload;

static pool textures = POOL(texture_data, "texture", 1 << 16, ll_texture_destroy);
static gpu_image white; /* exists while any texture is on the GPU */
static uint64_t last_revision;

static const size_t pixel_sizes[] = {
    [LL_FORMAT_SRGB] = 4, [LL_FORMAT_DATA] = 4, [LL_FORMAT_FLOAT] = 16, [LL_FORMAT_ALPHA] = 1};

texture_data *texture_find(ll_texture texture) {
  return pool_find(&textures, texture);
}

static bool within(int64_t value, int64_t lowest, int64_t highest) {
  return value >= lowest && value <= highest;
}

static ll_status validate(const ll_texture_desc *desc) {
  if (!within(desc->width, 1, LL_TEXTURE_MAX_SIZE) ||
      !within(desc->height, 1, LL_TEXTURE_MAX_SIZE)) {
    return fail(LL_INVALID, "a texture is 1 to %d pixels a side, not %dx%d", LL_TEXTURE_MAX_SIZE,
                desc->width, desc->height);
  }
  if (!within(desc->format, 0, LL_FORMAT_ALPHA) || !within(desc->filter, 0, LL_FILTER_NEAREST) ||
      !within(desc->wrap_u, 0, LL_WRAP_MIRROR) || !within(desc->wrap_v, 0, LL_WRAP_MIRROR)) {
    return fail(LL_INVALID, "unknown texture format, filter or wrap");
  }
  return LL_OK;
}

static gpu_image_desc image_desc_of(const ll_texture_desc *desc) {
  static const gpu_format formats[] = {[LL_FORMAT_SRGB] = GPU_SRGBA8,
                                       [LL_FORMAT_DATA] = GPU_RGBA8,
                                       [LL_FORMAT_FLOAT] = GPU_RGBA16F,
                                       [LL_FORMAT_ALPHA] = GPU_ALPHA8};
  return (gpu_image_desc){desc->width, desc->height, formats[desc->format],
                          .levels = desc->filter == LL_FILTER_TRILINEAR ? GPU_ALL_LEVELS : 1};
}

static gpu_image make_image(const ll_texture_desc *desc) {
  gpu_image image = gpu_image_create(image_desc_of(desc));
  void *bled = bleed_edges(desc);
  gpu_image_write(&image, (gpu_rectangle){0, 0, desc->width, desc->height},
                  bled ? bled : desc->pixels);
  free(bled);
  return image;
}

static void run_upload(gpu_task *task) {
  texture_upload *upload = (texture_upload *)task;
  upload->image = make_image(&upload->desc);
}

static void discard_upload(gpu_task *task) {
  texture_upload *upload = (texture_upload *)task;
  gpu_image_release(&upload->image);
  free(upload->memory);
  free(upload);
}

/* Takes what its task has made, if it has one. `end` finishes or cancels that. */
static void end_upload(texture_data *self, void (*end)(gpu_task *task)) {
  if (self->upload) {
    end(&self->upload->task);
    self->image = self->upload->image;
    free(self->upload);
    self->upload = NULL;
  }
}

/* Giving a large one's memory back takes the system longer than a frame. */
static void discard_later(texture_data *self) {
  texture_upload *remains = allocate(1, sizeof *remains);
  *remains = (texture_upload){.memory = self->memory, .image = gpu_image_share(&self->image)};
  gpu_image_release(&self->image);
  if (!gpu_task_detach(&remains->task, discard_upload)) {
    discard_upload(&remains->task);
  }
}

static void discard(texture_data *self) {
  if (self->upload && gpu_task_is_done(&self->upload->task)) {
    end_upload(self, gpu_task_finish);
  }
  if (self->upload) {
    gpu_task_abandon(&self->upload->task, discard_upload);
    self->upload = NULL;
  } else if (self->image.id && self->desc.width * self->desc.height >= LARGE_PIXELS) {
    discard_later(self);
  } else {
    free(self->memory);
    gpu_image_release(&self->image);
  }
}

ll_texture texture_adopt(ll_texture texture, const ll_texture_desc *desc, void *memory) {
  texture_data *self = NULL;
  if (validate(desc) == LL_OK) {
    self = texture ? pool_get(&textures, texture) : pool_add(&textures);
  }
  if (!self) {
    free(memory);
    return 0;
  }
  discard(self);
  self->desc = *desc;
  self->memory = memory;
  self->revision = ++last_revision;
  return self->item.handle;
}

/* `desc` is valid. */
static ll_texture store_copy(ll_texture texture, ll_texture_desc desc) {
  size_t count = (size_t)desc.width * desc.height;
  size_t size = pixel_sizes[desc.format];
  void *pixels = desc.pixels ? duplicate(desc.pixels, count, size) : allocate(count, size);
  desc.pixels = pixels;
  return texture_adopt(texture, &desc, pixels);
}

static gpu_rectangle enclose(gpu_rectangle a, gpu_rectangle b) {
  if (!a.width || !a.height) {
    return b;
  }
  int32_t x = MIN(a.x, b.x);
  int32_t y = MIN(a.y, b.y);
  return (gpu_rectangle){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                         MAX(a.y + a.height, b.y + b.height) - y};
}

static void unload_all(void) {
  POOL_EACH (texture_data, self, &textures) {
    end_upload(self, gpu_task_cancel);
    gpu_image_release(&self->image);
  }
  gpu_image_release(&white);
}

static void upload(texture_data *self) {
  end_upload(self, gpu_task_finish);
  if (!self->image.id) {
    self->image = make_image(&self->desc);
  } else if (self->dirty.width && self->dirty.height) {
    gpu_image_write(&self->image, self->dirty, self->desc.pixels);
  }
  self->dirty = (gpu_rectangle){0};
}

static void upload_ahead(texture_data *self) {
  if (self->upload && gpu_task_is_done(&self->upload->task)) {
    end_upload(self, gpu_task_finish);
  } else if (!self->upload && !self->image.id) {
    self->upload = allocate(1, sizeof *self->upload);
    *self->upload = (texture_upload){.desc = self->desc, .memory = self->memory};
    self->dirty = (gpu_rectangle){0};
    gpu_task_start(&self->upload->task, run_upload);
  }
}

gpu_sampler texture_sampler(const texture_data *self, texture_reading reading) {
  bool flat = reading == TEXTURE_FLAT;
  return (gpu_sampler){self->desc.filter, flat ? LL_WRAP_CLAMP : self->desc.wrap_u,
                       flat ? LL_WRAP_CLAMP : self->desc.wrap_v,
                       .isotropic = reading == TEXTURE_BY_LEVEL,
                       .undecoded = flat || reading == TEXTURE_UNDECODED};
}

void texture_bind(uint32_t binding, ll_texture texture, texture_reading reading) {
  if (!white.id) {
    white = gpu_image_create((gpu_image_desc){1, 1, .format = GPU_RGBA8});
    gpu_image_write(&white, (gpu_rectangle){0, 0, 1, 1}, &(uint32_t){UINT32_MAX});
    window_on_close(unload_all);
  }

  texture_data *self = texture_find(texture);
  if (!self) {
    gpu_bind_image(binding, &white, (gpu_sampler){.filter = LL_FILTER_NEAREST});
    return;
  }
  (gpu_get_painting() == GPU_WARM_UP_AHEAD ? upload_ahead : upload)(self);
  gpu_image image = self->image.id ? self->image : gpu_image_describe(image_desc_of(&self->desc));
  gpu_bind_image(binding, &image, texture_sampler(self, reading));
}

ll_status texture_begin_drawing(ll_texture texture, gpu_framebuffer *framebuffer) {
  texture_data *self = pool_get(&textures, texture);
  ll_status status = self ? gpu_start() : LL_STALE;
  if (status != LL_OK) {
    return status;
  }
  texture_bind(BINDING_SOURCE, texture, TEXTURE_LINEAR);
  /* A warm-up ahead may have no image yet, and needs only its format. */
  *framebuffer = (gpu_framebuffer){.id = GPU_ONLY_DESCRIBED,
                                   .width = self->desc.width,
                                   .height = self->desc.height,
                                   .color_count = 1,
                                   .formats = {image_desc_of(&self->desc).format}};
  if (gpu_get_painting() != GPU_WARM_UP_AHEAD) {
    *framebuffer = gpu_framebuffer_create(&self->image, 1, NULL);
  }
  return LL_OK;
}

void texture_end_drawing(ll_texture texture, gpu_framebuffer *framebuffer) {
  texture_data *self = texture_find(texture);
  if (gpu_get_painting() != GPU_WARM_UP_AHEAD) {
    gpu_framebuffer_release(framebuffer);
    gpu_image_refresh(&self->image);
    self->revision = ++last_revision;
  }
}

ll_texture ll_texture_create(const ll_texture_desc *desc) {
  return validate(desc) == LL_OK ? store_copy(0, *desc) : 0;
}

ll_status ll_texture_set(ll_texture texture, const ll_texture_desc *desc) {
  ll_status status = pool_get(&textures, texture) ? validate(desc) : LL_STALE;
  if (status == LL_OK) {
    store_copy(texture, *desc);
  }
  return status;
}

ll_status ll_texture_write(ll_texture texture, int32_t x, int32_t y, int32_t width, int32_t height,
                           const void *pixels) {
  texture_data *self = pool_get(&textures, texture);
  if (!self) {
    return LL_STALE;
  }
  const ll_texture_desc *desc = &self->desc;
  if (x < 0 || y < 0 || !within(width, 0, desc->width - x) ||
      !within(height, 0, desc->height - y)) {
    return fail(LL_INVALID, "%dx%d pixels at %d, %d do not fit a %dx%d texture", width, height, x,
                y, desc->width, desc->height);
  }

  end_upload(self, gpu_task_cancel);
  size_t size = pixel_sizes[desc->format];
  for (size_t row = 0; row < (size_t)height; row++) {
    memcpy((char *)desc->pixels + ((y + row) * desc->width + x) * size,
           (const char *)pixels + row * width * size, width * size);
  }
  self->dirty = enclose(self->dirty, (gpu_rectangle){x, y, width, height});
  self->revision = ++last_revision;
  return LL_OK;
}

const ll_texture_desc *ll_texture_get(ll_texture texture) {
  const texture_data *self = pool_get(&textures, texture);
  return self ? &self->desc : NULL;
}

void ll_texture_destroy(ll_texture texture) {
  texture_data *self = texture_find(texture);
  if (self) {
    discard(self);
    pool_remove(&textures, self);
  }
}
