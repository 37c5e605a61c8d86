/* Making a picture smaller. Rows are summed into one, which is then summed across. */
#include "image/shrink.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/srgb.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  /* Steps of light in the table that encodes bytes: enough to tell the darkest ones apart. */
  LIGHT_STEPS = 1 << 14,
  /* With fewer pixels, filling that table takes longer than doing without. */
  TABLE_PAYS = LIGHT_STEPS
};

static const float BLANK_WEIGHT = 1e-9F;

typedef struct sum {
  float channels[BITMAP_CHANNELS];
  float color_weight, weight;
} sum;

typedef struct tables {
  float *light;   /* for each stored colour; NULL for floats */
  uint8_t *bytes; /* for each step of light, or NULL */
} tables;

static float *light_table(int32_t depth, bool srgb) {
  int greatest = depth == DEPTH_8 ? UINT8_MAX : UINT16_MAX;
  float *light = allocate(greatest + 1, sizeof *light);
  for (int value = 0; value <= greatest; value++) {
    float share = (float)value / (float)greatest;
    light[value] = srgb ? srgb_to_linear(share) : share;
  }
  return light;
}

static tables make_tables(const bitmap *result, bool srgb) {
  tables self = {.light = result->depth == DEPTH_FLOAT ? NULL : light_table(result->depth, srgb)};
  if (srgb && result->depth == DEPTH_8 && bitmap_count(result) >= TABLE_PAYS) {
    self.bytes = allocate(LIGHT_STEPS + 1, 1);
    for (int step = 0; step <= LIGHT_STEPS; step++) {
      self.bytes[step] = (uint8_t)lrintf(linear_to_srgb((float)step / LIGHT_STEPS) * UINT8_MAX);
    }
  }
  return self;
}

static void add_row(sum *sums, const bitmap *source, size_t first, float weight, shrinking how,
                    const float *light) {
  for (int32_t x = 0; x < source->width; x++) {
    size_t pixel = first + x, at = pixel * BITMAP_CHANNELS;
    bool is_skipped = how.skips_blanks && bitmap_is_blank(source, pixel);
    float color_weight = is_skipped ? weight * BLANK_WEIGHT : weight;
    for (int channel = RED; channel < ALPHA; channel++) {
      float value = !light                     ? ((const float *)source->pixels)[at + channel]
                    : source->depth == DEPTH_8 ? light[((uint8_t *)source->pixels)[at + channel]]
                                               : light[((uint16_t *)source->pixels)[at + channel]];
      sums[x].channels[channel] += value * color_weight;
    }
    sums[x].channels[ALPHA] += (float)bitmap_get(source, pixel, ALPHA) * weight;
    sums[x].color_weight += color_weight;
    sums[x].weight += weight;
  }
}

/* How much of the pixel at `index` lies between two places. */
static float overlap(int32_t index, double from, double to) {
  return (float)(MIN(index + 1, to) - MAX(index, from));
}

static sum sum_across(const sum *sums, double from, double to) {
  sum total = {0};
  for (int32_t x = (int32_t)from; x < to; x++) {
    float share = overlap(x, from, to);
    for (int channel = 0; channel < BITMAP_CHANNELS; channel++) {
      total.channels[channel] += sums[x].channels[channel] * share;
    }
    total.color_weight += sums[x].color_weight * share;
    total.weight += sums[x].weight * share;
  }
  return total;
}

static void store(const bitmap *result, size_t pixel, sum total, bool srgb, const uint8_t *bytes) {
  bool is_blank = total.color_weight < 2 * BLANK_WEIGHT * total.weight;
  for (int channel = RED; channel < ALPHA; channel++) {
    float mean = total.channels[channel] / total.color_weight;
    mean = is_blank ? roundf(mean) : mean;
    if (bytes) {
      int step = (int)(mean * 2 * LIGHT_STEPS + 1) / 2;
      ((uint8_t *)result->pixels)[pixel * BITMAP_CHANNELS + channel] = bytes[step];
    } else {
      bitmap_set(result, pixel, channel, srgb ? linear_to_srgb(mean) : mean);
    }
  }
  bitmap_set(result, pixel, ALPHA, total.channels[ALPHA] / total.weight);
}

bitmap shrink(const bitmap *source, int32_t width, int32_t height, shrinking how) {
  bitmap result = bitmap_create(width, height, source->depth);
  how.srgb = how.srgb && source->depth != DEPTH_FLOAT;
  tables lookup = make_tables(&result, how.srgb);
  sum *sums = allocate(source->width, sizeof *sums);

  for (int32_t y = 0; y < height; y++) {
    double top = (double)y * source->height / height;
    double bottom = (double)(y + 1) * source->height / height;
    memset(sums, 0, source->width * sizeof *sums);
    for (int32_t row = (int32_t)top; row < bottom; row++) {
      add_row(sums, source, (size_t)row * source->width, overlap(row, top, bottom), how,
              lookup.light);
    }

    double left = 0;
    for (int32_t x = 0; x < width; x++) {
      double right = (double)(x + 1) * source->width / width;
      store(&result, (size_t)y * width + x, sum_across(sums, left, right), how.srgb, lookup.bytes);
      left = right;
    }
  }
  free(sums);
  free(lookup.light);
  free(lookup.bytes);
  return result;
}

void srgb_decode(const bitmap *picture) {
  float *light = light_table(DEPTH_16, true);
  const uint16_t(*pixels)[BITMAP_CHANNELS] = picture->pixels;
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    for (int channel = RED; channel < ALPHA; channel++) {
      bitmap_set(picture, pixel, channel, light[pixels[pixel][channel]]);
    }
  }
  free(light);
}

void srgb_encode(const bitmap *picture) {
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    for (int channel = RED; channel < ALPHA; channel++) {
      bitmap_set(picture, pixel, channel,
                 linear_to_srgb((float)bitmap_get(picture, pixel, channel)));
    }
  }
}
