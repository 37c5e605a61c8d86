/* Textures in main memory. */
#include "resource/texture.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static pool textures = POOL(texture_data, "texture", 1 << 16, ll_texture_destroy);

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

static void store(texture_data *self, const ll_texture_desc *desc) {
  size_t count = (size_t)desc->width * desc->height;
  size_t size = pixel_sizes[desc->format];
  void *pixels = desc->pixels ? duplicate(desc->pixels, count, size) : allocate(count, size);

  free((void *)self->desc.pixels);
  self->desc = *desc;
  self->desc.pixels = pixels;
}

ll_texture ll_texture_create(const ll_texture_desc *desc) {
  texture_data *self = validate(desc) == LL_OK ? pool_add(&textures) : NULL;
  if (!self) {
    return 0;
  }
  store(self, desc);
  return self->item.handle;
}

ll_status ll_texture_set(ll_texture texture, const ll_texture_desc *desc) {
  texture_data *self = pool_get(&textures, texture);
  ll_status status = self ? validate(desc) : LL_STALE;
  if (status == LL_OK) {
    store(self, desc);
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

  size_t size = pixel_sizes[desc->format];
  for (size_t row = 0; row < (size_t)height; row++) {
    memcpy((char *)desc->pixels + ((y + row) * desc->width + x) * size,
           (const char *)pixels + row * width * size, width * size);
  }
  return LL_OK;
}

const ll_texture_desc *ll_texture_get(ll_texture texture) {
  const texture_data *self = pool_get(&textures, texture);
  return self ? &self->desc : NULL;
}

void ll_texture_destroy(ll_texture texture) {
  texture_data *self = texture_find(texture);
  if (self) {
    free((void *)self->desc.pixels);
    pool_remove(&textures, self);
  }
}
