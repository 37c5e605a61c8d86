/* Textures: pixels in main memory with a copy on the GPU, or a cooked image that many may share. */
#include "resource/texture.h"

#include "base/error.h"
#include "base/numbers.h"
#include "image/bleed.h"
#include "platform/window.h"

#include <stdlib.h>
#include <string.h>

static pool textures = POOL(texture_data, "texture", 1 << 16, ll_texture_destroy);
static gpu_image white; /* exists while any texture is on the GPU */
static uint64_t last_revision;
static bool has_unreported;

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
      !within(desc->wrap_u, 0, LL_WRAP_MIRROR) || !within(desc->wrap_v, 0, LL_WRAP_MIRROR) ||
      !within(desc->use, 0, LL_USE_PREVIEW)) {
    return fail(LL_INVALID, "unknown texture format, filter, wrap or use");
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

static gpu_image make_image(const void *recipe) {
  const ll_texture_desc *desc = recipe;
  bitmap picture = {desc->width, desc->height, DEPTH_8, (void *)desc->pixels}, bled = {0};
  if (desc->format == LL_FORMAT_SRGB && desc->filter != LL_FILTER_NEAREST &&
      bitmap_has_blanks(&picture)) {
    bled = bitmap_copy(&picture);
    bleed_edges(&bled, BLEED_REACH);
  }

  gpu_image image = gpu_image_create(image_desc_of(desc));
  gpu_image_write(&image, (gpu_rectangle){0, 0, desc->width, desc->height},
                  bled.pixels ? bled.pixels : desc->pixels);
  free(bled.pixels);
  return image;
}

static void release_forms(texture_data *self) {
  for (int reading = 0; reading < TEXTURE_READING_COUNT; reading++) {
    shared_form_release(self->cooked, self->forms[reading]);
    self->forms[reading] = NULL;
  }
}

static void discard(texture_data *self) {
  upload_discard(&self->own, (void *)self->desc.pixels);
  release_forms(self);
  shared_image_release(self->cooked);
}

/* Takes over the pixels or the image, even if it fails. */
static ll_texture store(ll_texture texture, const ll_texture_desc *desc, shared_image *cooked) {
  texture_data *self = NULL;
  if (validate(desc) == LL_OK) {
    self = texture ? pool_get(&textures, texture) : pool_add(&textures);
  }
  if (!self) {
    free((void *)desc->pixels);
    shared_image_release(cooked);
    return 0;
  }
  discard(self);
  *self = (texture_data){self->item, *desc, ++last_revision, .cooked = cooked};
  return self->item.handle;
}

/* `desc` is valid. */
static ll_texture store_copy(ll_texture texture, ll_texture_desc desc) {
  size_t count = (size_t)desc.width * desc.height;
  size_t size = pixel_sizes[desc.format];
  desc.pixels = desc.pixels ? duplicate(desc.pixels, count, size) : allocate(count, size);
  return store(texture, &desc, NULL);
}

ll_texture texture_show(ll_texture texture, shared_image *image, const ll_texture_desc *sampling) {
  ll_texture_desc desc = *sampling;
  desc.width = image->info.width;
  desc.height = image->info.height;
  desc.format = image->info.depth == DEPTH_FLOAT ? LL_FORMAT_FLOAT : desc.format;
  desc.pixels = NULL;
  return store(texture, &desc, image);
}

image_use texture_use(const ll_texture_desc *sampling, texture_reading reading) {
  bool is_preview = sampling->use == LL_USE_PREVIEW;
  return (image_use){.purpose = is_preview ? LL_USE_COLOR : sampling->use,
                     .nearest = sampling->filter == LL_FILTER_NEAREST,
                     .cutout = reading == TEXTURE_CUTOUT,
                     .custom = reading == TEXTURE_CUSTOM,
                     .exact = reading >= TEXTURE_BY_LEVEL && !is_preview,
                     .undecoded = reading >= TEXTURE_UNDECODED || is_preview};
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
    upload_cancel(&self->own);
    gpu_image_release(&self->own.image);
  }
  shared_images_unload();
  gpu_image_release(&white);
}

/* For a cooked image that is drawn into: until then it shows the file. */
static gpu_image make_from_cooked(const texture_data *self) {
  ll_texture_desc desc = self->desc;
  bitmap picture = image_read_pixels(self->cooked->path, &self->cooked->info);
  if (picture.pixels && picture.depth == DEPTH_16) {
    bitmap_to_bytes(&picture);
  }
  desc.pixels = picture.pixels;
  gpu_image image = desc.pixels ? make_image(&desc) : gpu_image_create(image_desc_of(&desc));
  free(picture.pixels);
  return image;
}

static gpu_image upload_own(texture_data *self) {
  bool is_ahead = gpu_get_painting() == GPU_WARM_UP_AHEAD;
  if (self->cooked && !self->own.image.id && !is_ahead) {
    self->own.image = make_from_cooked(self);
  } else if (!self->cooked) {
    self->dirty = self->own.image.id ? self->dirty : (gpu_rectangle){0};
    upload_make(&self->own, make_image, &self->desc, sizeof self->desc);
  }

  if (self->dirty.width && self->dirty.height && !is_ahead) {
    gpu_image_write(&self->own.image, self->dirty, self->desc.pixels);
    self->dirty = (gpu_rectangle){0};
  }
  return self->own.image.id ? self->own.image : gpu_image_describe(image_desc_of(&self->desc));
}

static gpu_image upload_shared(texture_data *self, texture_reading reading) {
  if (!self->forms[reading]) {
    image_use use = texture_use(&self->desc, reading);
    use.exact |= !gpu_get_traits()->s3tc;
    self->forms[reading] = shared_form_take(self->cooked, form_for(&self->cooked->info, use));
  }
  gpu_image image = shared_form_upload(self->cooked, self->forms[reading]);
  if (shared_form_is_unreadable(self->forms[reading]) && !self->is_unreadable) {
    self->cooked->is_damaged = self->is_unreadable = has_unreported = true;
  }
  return image;
}

ll_texture ll_texture_next_unreadable(void) {
  if (has_unreported) {
    POOL_EACH (texture_data, self, &textures) {
      if (self->is_unreadable && !self->is_reported) {
        self->is_reported = true;
        return self->item.handle;
      }
    }
  }
  has_unreported = false;
  return 0;
}

ll_status ll_texture_storage(ll_texture texture, int32_t use, ll_storage *storage) {
  const texture_data *self = texture_find(texture);
  if (!self || !self->cooked) {
    return fail(LL_INVALID, "the texture has no cooked image");
  }
  image_use drawn = texture_use(&self->desc, TEXTURE_LINEAR);
  drawn.purpose = use;
  *storage = shared_image_storage(self->cooked, form_for(&self->cooked->info, drawn));
  return LL_OK;
}

gpu_sampler texture_sampler(const texture_data *self, texture_reading reading) {
  bool flat = reading == TEXTURE_FLAT;
  return (gpu_sampler){self->desc.filter, flat ? LL_WRAP_CLAMP : self->desc.wrap_u,
                       flat ? LL_WRAP_CLAMP : self->desc.wrap_v,
                       .isotropic = reading == TEXTURE_BY_LEVEL,
                       .undecoded = flat || reading == TEXTURE_UNDECODED};
}

gpu_image texture_bind(uint32_t binding, ll_texture texture, texture_reading reading) {
  if (!white.id) {
    white = gpu_image_create((gpu_image_desc){1, 1, .format = GPU_RGBA8});
    gpu_image_write(&white, (gpu_rectangle){0, 0, 1, 1}, &(uint32_t){UINT32_MAX});
    window_on_close(unload_all);
  }

  texture_data *self = texture_find(texture);
  if (!self) {
    gpu_bind_image(binding, &white, (gpu_sampler){.filter = LL_FILTER_NEAREST});
    return white;
  }
  bool is_shared = self->cooked && !self->is_drawn_into;
  gpu_image image = is_shared ? upload_shared(self, reading) : upload_own(self);
  gpu_bind_image(binding, &image, texture_sampler(self, reading));
  return image;
}

ll_status texture_begin_drawing(ll_texture texture, gpu_framebuffer *framebuffer) {
  texture_data *self = pool_get(&textures, texture);
  ll_status status = self ? gpu_start() : LL_STALE;
  if (status != LL_OK) {
    return status;
  }
  self->is_drawn_into = true;
  release_forms(self);
  texture_bind(BINDING_SOURCE, texture, TEXTURE_LINEAR);
  /* A warm-up ahead may have no image yet, and needs only its format. */
  *framebuffer = (gpu_framebuffer){.id = GPU_ONLY_DESCRIBED,
                                   .width = self->desc.width,
                                   .height = self->desc.height,
                                   .color_count = 1,
                                   .formats = {image_desc_of(&self->desc).format}};
  if (gpu_get_painting() != GPU_WARM_UP_AHEAD) {
    *framebuffer = gpu_framebuffer_create(&self->own.image, 1, NULL);
  }
  return LL_OK;
}

void texture_end_drawing(ll_texture texture, gpu_framebuffer *framebuffer) {
  texture_data *self = texture_find(texture);
  if (gpu_get_painting() != GPU_WARM_UP_AHEAD) {
    gpu_framebuffer_release(framebuffer);
    gpu_image_refresh(&self->own.image);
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
  if (self->cooked) {
    return fail(LL_INVALID, "a cooked texture cannot be changed");
  }
  if (x < 0 || y < 0 || !within(width, 0, desc->width - x) ||
      !within(height, 0, desc->height - y)) {
    return fail(LL_INVALID, "%dx%d pixels at %d, %d do not fit a %dx%d texture", width, height, x,
                y, desc->width, desc->height);
  }

  upload_cancel(&self->own);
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
