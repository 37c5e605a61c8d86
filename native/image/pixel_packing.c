/* Storing pixels small, with no loss. Each byte of a pixel has a plane, which holds what is left
   after taking away some of its neighbours. A first byte says which, chosen by trying a few rows.
 */
#include "image/pixel_packing.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
  AS_THEY_LIE = 0, /* with no planes: best where a few colours repeat */
  LESS_LEFT = 1 << 0,
  LESS_ABOVE = 1 << 1,
  LESS_GREEN = 1 << 2, /* from red and blue */
};

enum {
  SAMPLE_BANDS = 8,
  BAND_ROWS = 8,
  FEWEST_SAMPLED_PIXELS = 64 * 64
};

static const uint8_t FILTERS[] = {LESS_LEFT | LESS_GREEN, LESS_LEFT, LESS_LEFT | LESS_ABOVE,
                                  LESS_LEFT | LESS_ABOVE | LESS_GREEN, AS_THEY_LIE};

static uint8_t *split(const bitmap *picture, uint8_t filter) {
  size_t count = bitmap_count(picture), size = bitmap_pixel_size(picture), depth = picture->depth;
  uint8_t *planes = reallocate(NULL, count, size);
  const uint8_t *pixels = picture->pixels;
  for (size_t byte = 0; byte < size; byte++) {
    uint8_t *plane = planes + byte * count, last = 0;
    bool follows_green = filter & LESS_GREEN && (byte / depth == RED || byte / depth == BLUE);
    uint8_t green_mask = follows_green ? UINT8_MAX : 0;
    size_t green = GREEN * depth + byte % depth;
    for (size_t index = 0; index < count; index++) {
      uint8_t value = pixels[index * size + byte] - (pixels[index * size + green] & green_mask);
      plane[index] = value - last;
      last = value;
    }
    for (size_t index = count - 1; filter & LESS_ABOVE && index >= (size_t)picture->width;
         index--) {
      plane[index] -= plane[index - picture->width];
    }
  }
  return planes;
}

static void join(uint8_t *planes, const bitmap *picture, uint8_t filter) {
  size_t count = bitmap_count(picture), size = bitmap_pixel_size(picture), depth = picture->depth;
  size_t width = picture->width;
  for (uint8_t *plane = planes; filter & LESS_ABOVE && plane < planes + size * count;
       plane += count) {
    for (size_t index = width; index < count; index++) {
      plane[index] += plane[index - width];
    }
  }

  uint8_t green_mask = filter & LESS_GREEN ? UINT8_MAX : 0;
  for (size_t byte = 0; byte < depth; byte++) {
    uint8_t *pixel = (uint8_t *)picture->pixels + byte, red = 0, green = 0, blue = 0, alpha = 0;
    const uint8_t *plane = planes + byte * count;
    for (size_t index = 0; index < count; index++, pixel += size) {
      red += plane[RED * depth * count + index];
      green += plane[GREEN * depth * count + index];
      blue += plane[BLUE * depth * count + index];
      alpha += plane[ALPHA * depth * count + index];
      pixel[RED * depth] = red + (green & green_mask);
      pixel[GREEN * depth] = green;
      pixel[BLUE * depth] = blue + (green & green_mask);
      pixel[ALPHA * depth] = alpha;
    }
  }
}

static void pack_with(packed *out, const bitmap *picture, uint8_t filter) {
  size_t count = bitmap_count(picture), size = bitmap_pixel_size(picture);
  packed_add(out, &filter, 1);
  if (filter == AS_THEY_LIE) {
    planes_pack(out, picture->pixels, &(size_t){count * size}, 1, false);
    return;
  }
  uint8_t *planes = split(picture, filter);
  size_t lengths[BITMAP_CHANNELS * DEPTH_FLOAT];
  for (size_t plane = 0; plane < size; plane++) {
    lengths[plane] = count;
  }
  planes_pack(out, planes, lengths, (int)size, false);
  free(planes);
}

static bitmap sample_of(const bitmap *picture) {
  bitmap sample =
      bitmap_create(picture->width, MIN(picture->height, SAMPLE_BANDS * BAND_ROWS), picture->depth);
  size_t row_size = picture->width * bitmap_pixel_size(picture);
  for (int32_t y = 0; y < sample.height; y++) {
    int32_t skipped = (picture->height - sample.height) * (y / BAND_ROWS) / SAMPLE_BANDS;
    memcpy((char *)sample.pixels + y * row_size,
           (const char *)picture->pixels + (y + skipped) * row_size, row_size);
  }
  return sample;
}

static uint8_t choose_filter(const bitmap *picture) {
  uint8_t best = FILTERS[0];
  if (bitmap_count(picture) < FEWEST_SAMPLED_PIXELS) {
    return best;
  }
  bitmap sample = sample_of(picture);
  size_t least = SIZE_MAX;
  for (size_t index = 0; index < sizeof FILTERS; index++) {
    packed trial = {0};
    pack_with(&trial, &sample, FILTERS[index]);
    best = trial.size < least ? FILTERS[index] : best;
    least = MIN(trial.size, least);
    free(trial.bytes);
  }
  free(sample.pixels);
  return best;
}

void pixels_pack(packed *out, const bitmap *picture) {
  pack_with(out, picture, choose_filter(picture));
}

bitmap pixels_unpack(unpacking *in, int32_t width, int32_t height, int32_t depth) {
  bitmap picture = {width, height, depth, NULL};
  uint8_t filter = unpacking_take_byte(in);
  uint8_t *planes = planes_unpack(in, bitmap_count(&picture) * bitmap_pixel_size(&picture));
  if (!planes || filter == AS_THEY_LIE) {
    picture.pixels = planes;
    return picture;
  }
  picture = bitmap_create(width, height, depth);
  join(planes, &picture, filter);
  free(planes);
  return picture;
}
