/* Storing pixels small, with no loss. Each byte of a pixel has a plane, which holds how it differs
   from the pixel before: for red and blue, how much more than green does. */
#include "image/pixel_packing.h"

#include "base/error.h"

#include <stdlib.h>

void pixels_pack(packed *out, const bitmap *picture) {
  size_t count = bitmap_count(picture), size = bitmap_pixel_size(picture), depth = picture->depth;
  uint8_t *planes = reallocate(NULL, count, size);
  for (size_t byte = 0; byte < depth; byte++) {
    const uint8_t *pixel = (const uint8_t *)picture->pixels + byte;
    uint8_t *plane = planes + byte * BITMAP_CHANNELS * count, last[BITMAP_CHANNELS] = {0};
    for (size_t index = 0; index < count; index++, pixel += size) {
      uint8_t green = pixel[GREEN * depth];
      uint8_t now[] = {pixel[RED * depth] - green, green, pixel[BLUE * depth] - green,
                       pixel[ALPHA * depth]};
      for (int channel = 0; channel < BITMAP_CHANNELS; channel++) {
        plane[channel * count + index] = now[channel] - last[channel];
        last[channel] = now[channel];
      }
    }
  }
  planes_pack(out, planes, (int)size, count, false);
  free(planes);
}

bitmap pixels_unpack(unpacking *in, int32_t width, int32_t height, int32_t depth) {
  bitmap picture = {width, height, depth, NULL};
  size_t count = bitmap_count(&picture), size = bitmap_pixel_size(&picture), step = depth;
  uint8_t *planes = planes_unpack(in, count * size);
  if (!planes) {
    return picture;
  }

  picture = bitmap_create(width, height, depth);
  for (size_t byte = 0; byte < step; byte++) {
    uint8_t *pixel = (uint8_t *)picture.pixels + byte;
    const uint8_t *plane = planes + byte * BITMAP_CHANNELS * count;
    uint8_t red = 0, green = 0, blue = 0, alpha = 0;
    for (size_t index = 0; index < count; index++, pixel += size) {
      red += plane[RED * count + index];
      green += plane[GREEN * count + index];
      blue += plane[BLUE * count + index];
      alpha += plane[ALPHA * count + index];
      pixel[RED * step] = red + green;
      pixel[GREEN * step] = green;
      pixel[BLUE * step] = blue + green;
      pixel[ALPHA * step] = alpha;
    }
  }
  free(planes);
  return picture;
}
