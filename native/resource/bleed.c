/* Keeps filtering from mixing the colour of blank pixels into a picture's edges. */
#include "resource/bleed.h"

#include "base/error.h"

#include <stdlib.h>

/* In pixels: enough for a picture that is drawn at an eighth of its size. */
enum {
  REACH = 8
};

typedef struct texel {
  uint8_t r, g, b, a;
} texel;

/* What paint programs leave where there is nothing. Any other colour was put there on purpose. */
static bool is_blank(texel pixel) {
  return pixel.a == 0 && pixel.r == pixel.g && pixel.g == pixel.b &&
         (pixel.r == 0 || pixel.r == UINT8_MAX);
}

/* Along a row, gives each pixel the colour of its neighbour if that is from nearer. */
static void sweep(texel *pixels, uint8_t *distances, ptrdiff_t from, ptrdiff_t step,
                  ptrdiff_t neighbour, int32_t count) {
  for (ptrdiff_t index = from; count > 0; index += step, count--) {
    if (distances[index + neighbour] + 1 < distances[index]) {
      distances[index] = distances[index + neighbour] + 1;
      pixels[index] = pixels[index + neighbour];
      pixels[index].a = 0;
    }
  }
}

void *bleed_edges(const ll_texture_desc *desc) {
  if (desc->format != LL_FORMAT_SRGB || desc->filter == LL_FILTER_NEAREST) {
    return NULL;
  }
  const texel *source = desc->pixels;
  int32_t width = desc->width;
  ptrdiff_t count = (ptrdiff_t)width * desc->height, first = 0;
  while (first < count && !is_blank(source[first])) {
    first++;
  }
  if (first == count) {
    return NULL;
  }

  texel *pixels = duplicate(source, count, sizeof *pixels);
  uint8_t *distances = allocate(count, 1);
  for (ptrdiff_t index = first; index < count; index++) {
    distances[index] = is_blank(source[index]) ? REACH + 1 : 0;
  }

  /* One pass from the top left and one back find each pixel's nearest. */
  for (ptrdiff_t row = 0; row < count; row += width) {
    sweep(pixels, distances, row, 1, -width, row > 0 ? width : 0);
    sweep(pixels, distances, row + 1, 1, -1, width - 1);
  }
  for (ptrdiff_t row = count - width; row >= 0; row -= width) {
    sweep(pixels, distances, row, 1, width, row + width < count ? width : 0);
    sweep(pixels, distances, row + width - 2, -1, 1, width - 1);
  }
  free(distances);
  return pixels;
}
