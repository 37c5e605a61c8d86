/* A picture in main memory. */
#include "image/bitmap.h"

#include "base/error.h"

#include <stdlib.h>

bool bitmap_size_fits(int64_t width, int64_t height) {
  if (width < 1 || height < 1 || width > LL_TEXTURE_MAX_SIZE || height > LL_TEXTURE_MAX_SIZE) {
    fail(LL_FAILED, "the image is %lldx%lld; a texture is 1 to %d pixels a side", (long long)width,
         (long long)height, LL_TEXTURE_MAX_SIZE);
    return false;
  }
  return true;
}

bitmap bitmap_create(int32_t width, int32_t height, int32_t depth) {
  bitmap self = {width, height, depth, NULL};
  self.pixels = reallocate(NULL, bitmap_count(&self), bitmap_pixel_size(&self));
  return self;
}

bitmap bitmap_copy(const bitmap *self) {
  bitmap copy = *self;
  copy.pixels = duplicate(self->pixels, bitmap_count(self), bitmap_pixel_size(self));
  return copy;
}

void bitmap_to_bytes(bitmap *self) {
  if (self->depth == DEPTH_8) {
    return;
  }
  bitmap bytes = bitmap_create(self->width, self->height, DEPTH_8);
  for (size_t pixel = 0; pixel < bitmap_count(self); pixel++) {
    for (int channel = 0; channel < BITMAP_CHANNELS; channel++) {
      bitmap_set(&bytes, pixel, channel, bitmap_get(self, pixel, channel));
    }
  }
  free(self->pixels);
  *self = bytes;
}

bool bitmap_has_blanks(const bitmap *self) {
  for (size_t pixel = 0; pixel < bitmap_count(self); pixel++) {
    if (bitmap_is_blank(self, pixel)) {
      return true;
    }
  }
  return false;
}
