/* Keeps a cut-out picture from thinning or thickening in its mipmaps. */
#include "image/coverage.h"

#include <math.h>

/* The steps of the R2 sequence, which spreads numbers from 0 to 1 evenly over a plane. */
static const double STEP_ACROSS = 0.7548776662466927, STEP_DOWN = 0.5698402909980532;

static int value_at(const bitmap *picture, size_t pixel, int channel) {
  return (int)(bitmap_get(picture, pixel, channel) * 2 * UINT8_MAX + 1) / 2;
}

coverage coverage_measure(const bitmap *picture, int channel) {
  size_t counts[UINT8_MAX + 1] = {0};
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    counts[value_at(picture, pixel, channel)]++;
  }

  coverage self;
  size_t total = 0;
  for (int value = 0; value <= UINT8_MAX; value++) {
    total += counts[value];
    self.up_to[value] = (double)total / (double)bitmap_count(picture);
  }
  return self;
}

/* The value of the pixel that this share of them come before. */
static int value_ranked(const coverage *self, double rank) {
  int value = 0;
  for (int step = (UINT8_MAX + 1) / 2; step > 0; step /= 2) {
    value += self->up_to[value + step - 1] <= rank ? step : 0;
  }
  return value;
}

void coverage_restore(const bitmap *picture, int channel, const coverage *wanted) {
  coverage own = coverage_measure(picture, channel);
  size_t pixel = 0;
  for (int32_t y = 0; y < picture->height; y++) {
    for (int32_t x = 0; x < picture->width; x++, pixel++) {
      int value = value_at(picture, pixel, channel);
      double first = value > 0 ? own.up_to[value - 1] : 0;

      /* A fine lattice has become one shade, so equal pixels are ranked by a dither. */
      double dither = 0.5 + x * STEP_ACROSS + y * STEP_DOWN;
      double rank = first + (dither - floor(dither)) * (own.up_to[value] - first);
      bitmap_set(picture, pixel, channel, value_ranked(wanted, rank) / (double)UINT8_MAX);
    }
  }
}
