/* Keeps filtering from mixing the colour of blank pixels into a picture's edges. */
#include "image/bleed.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* Along a row, gives each pixel the colour of its neighbour if that is from nearer. */
static void sweep(const bitmap *picture, uint8_t *distances, ptrdiff_t from, ptrdiff_t step,
                  ptrdiff_t neighbour, int32_t count) {
  char *pixels = picture->pixels;
  size_t size = bitmap_pixel_size(picture);
  for (ptrdiff_t index = from; count > 0; index += step, count--) {
    if (distances[index + neighbour] + 1 < distances[index]) {
      distances[index] = distances[index + neighbour] + 1;
      memcpy(pixels + index * size, pixels + (index + neighbour) * size, size - picture->depth);
    }
  }
}

void bleed_edges(const bitmap *picture, uint8_t reach) {
  int32_t width = picture->width;
  ptrdiff_t count = (ptrdiff_t)bitmap_count(picture);
  uint8_t *distances = allocate(count, 1);
  for (ptrdiff_t index = 0; index < count; index++) {
    distances[index] = bitmap_is_blank(picture, index) ? reach + 1 : 0;
  }

  /* One pass from the top left and one back find each pixel's nearest. */
  for (ptrdiff_t row = 0; row < count; row += width) {
    sweep(picture, distances, row, 1, -width, row > 0 ? width : 0);
    sweep(picture, distances, row + 1, 1, -1, width - 1);
  }
  for (ptrdiff_t row = count - width; row >= 0; row -= width) {
    sweep(picture, distances, row, 1, width, row + width < count ? width : 0);
    sweep(picture, distances, row + width - 2, -1, 1, width - 1);
  }
  free(distances);
}
