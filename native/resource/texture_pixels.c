/* Reading a texture's exact pixels. */
#include "base/error.h"
#include "resource/texture.h"

#include <stdlib.h>
#include <string.h>

static texture_data *find_rgba(ll_texture texture) {
  const ll_texture_desc *desc = ll_texture_get(texture);
  if (desc && desc->format == LL_FORMAT_ALPHA) {
    fail(LL_INVALID, "the texture has alpha alone");
    return NULL;
  }
  return texture_find(texture);
}

static bitmap own_pixels(const ll_texture_desc *desc) {
  int32_t depth = desc->format == LL_FORMAT_FLOAT ? DEPTH_FLOAT : DEPTH_8;
  return (bitmap){desc->width, desc->height, depth, (void *)desc->pixels};
}

ll_status ll_texture_read_pixel(ll_texture texture, int32_t x, int32_t y, bool decodes,
                                double *channels) {
  texture_data *self = find_rgba(texture);
  if (!self) {
    return LL_INVALID;
  }
  if (x < 0 || y < 0 || x >= self->desc.width || y >= self->desc.height) {
    return fail(LL_INVALID, "the texture has no pixel at %d, %d", x, y);
  }

  shared_image *image = self->cooked;
  if (image && !decodes && !cached_pixels_has_row(&image->exact, y)) {
    return fail(LL_FAILED, "the image has yet to be decoded");
  }
  bitmap pixels = image ? cached_pixels_row(&image->exact, image->path, &image->info, y)
                        : own_pixels(&self->desc);
  if (image && !pixels.pixels) {
    image->is_damaged = true;
  }
  size_t pixel = image ? (size_t)x : (size_t)y * pixels.width + x;
  for (int channel = 0; pixels.pixels && channel < BITMAP_CHANNELS; channel++) {
    channels[channel] = bitmap_get(&pixels, pixel, channel);
  }
  return pixels.pixels ? LL_OK : LL_FAILED;
}

ll_status ll_texture_read_bytes(ll_texture texture, uint8_t *rgba) {
  const texture_data *self = find_rgba(texture);
  if (!self) {
    return LL_INVALID;
  }
  bitmap own = own_pixels(&self->desc);
  bitmap picture =
      self->cooked ? image_read_pixels(self->cooked->path, &self->cooked->info) : bitmap_copy(&own);
  if (!picture.pixels) {
    return LL_FAILED;
  }
  bitmap_to_bytes(&picture);
  memcpy(rgba, picture.pixels, bitmap_count(&picture) * BITMAP_CHANNELS);
  free(picture.pixels);
  return LL_OK;
}
