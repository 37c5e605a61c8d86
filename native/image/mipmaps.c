/* Making the levels of an image in one of its forms. */
#include "image/mipmaps.h"

#include "base/numbers.h"
#include "image/bleed.h"
#include "image/coverage.h"
#include "image/shrink.h"

#include <math.h>
#include <stdlib.h>

_Static_assert(LL_TEXTURE_MAX_SIZE == 1 << (MIPMAPS_MOST - 1), "the largest has this many levels");

/* As far as a pixel of the next level reaches, when that is mixed with this. */
static const uint8_t MIPMAP_REACH = 4;

/* The GPU holds the colours of an HDR image as halves. */
static const double GREATEST_HALF = 65504;
static const uint32_t HALF_PRECISION = 0xffffe000;

int mipmaps_count(const image_info *info) {
  return 32 - __builtin_clz(info->drawn_width | info->drawn_height);
}

bitmap mipmaps_shape(const image_info *info, image_form form, int level) {
  return (bitmap){MAX(info->drawn_width >> level, 1), MAX(info->drawn_height >> level, 1),
                  form_depth(info, form), NULL};
}

static void keep_opacity(const bitmap *picture, int source) {
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    double opacity = bitmap_get(picture, pixel, source);
    for (int channel = 0; channel < BITMAP_CHANNELS; channel++) {
      bitmap_set(picture, pixel, channel, channel == ALPHA ? 1 : opacity);
    }
  }
}

static void flip_green(const bitmap *picture) {
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    bitmap_set(picture, pixel, GREEN, 1 - bitmap_get(picture, pixel, GREEN));
  }
}

static void divide_by_alpha(const bitmap *picture) {
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    double alpha = bitmap_get(picture, pixel, ALPHA);
    for (int channel = RED; channel < ALPHA && alpha > 0 && alpha < 1; channel++) {
      bitmap_set(picture, pixel, channel, bitmap_get(picture, pixel, channel) / alpha);
    }
  }
}

/* One infinite sun, or one NaN, would spread through the mipmaps and all that it lights. */
static void make_finite(const bitmap *picture, double greatest) {
  float *values = picture->pixels;
  for (size_t index = 0; index < bitmap_count(picture) * BITMAP_CHANNELS; index++) {
    values[index] = isnan(values[index]) ? 0 : (float)MAX(MIN(values[index], greatest), -greatest);
  }
}

/* The bits that the GPU drops would take more room in a file than all the others. */
static void cut_to_halves(const bitmap *picture) {
  uint32_t *bits = picture->pixels;
  for (size_t index = 0; index < bitmap_count(picture) * BITMAP_CHANNELS; index++) {
    bits[index] &= HALF_PRECISION;
  }
}

/* The shader works z out from x and y, which gives the same direction only at a length of 1. */
static void normalize(const bitmap *picture) {
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    double x = bitmap_get(picture, pixel, RED) * 2 - 1;
    double y = bitmap_get(picture, pixel, GREEN) * 2 - 1;
    double blue = bitmap_get(picture, pixel, BLUE), z = blue * 2 - 1;
    double length = blue > 0 ? sqrt(x * x + y * y + z * z) : 1; /* Some files have no z either. */
    bitmap_set(picture, pixel, RED, (x / length + 1) / 2);
    bitmap_set(picture, pixel, GREEN, (y / length + 1) / 2);
  }
}

/* What is done to the whole image, before any level is made of it. */
static void prepare(bitmap *picture, const image_info *info, image_form form) {
  if (form & FORM_COLOR && info->flags & IMAGE_PREMULTIPLIED) {
    divide_by_alpha(picture);
  }
  if (form & FORM_ENCODED) {
    srgb_encode(picture);
  }
  if (form_depth(info, form) == DEPTH_8) {
    bitmap_to_bytes(picture);
  }
  if (picture->depth == DEPTH_FLOAT) {
    make_finite(picture, form & FORM_COLOR ? GREATEST_HALF : GREATEST_HALF * GREATEST_HALF);
  }
  if (form & FORM_OPACITY) {
    keep_opacity(picture, info->flags & IMAGE_TRANSPARENT ? ALPHA : RED);
  }
  if (form & FORM_FLIPPED) {
    flip_green(picture);
  }
  if (form & FORM_BLED) {
    bleed_edges(picture, BLEED_REACH);
  }
}

static bitmap shrink_to(const bitmap *source, bitmap shape, image_form form) {
  shrinking how = {.srgb = form & FORM_COLOR, .skips_blanks = form & FORM_BLED};
  bitmap smaller = shrink(source, shape.width, shape.height, how);
  if (form & FORM_BLED) {
    bleed_edges(&smaller, MIPMAP_REACH);
  }
  return smaller;
}

/* Takes over the picture, and returns what the GPU is to get. */
static void *encode(bitmap picture, const image_info *info, image_form form) {
  if (form & FORM_DECODED) {
    srgb_decode(&picture);
  }
  if (form & FORM_NORMALS) {
    normalize(&picture);
  }
  if (picture.depth == DEPTH_FLOAT && form & FORM_COLOR && !form_is_grey(info, form)) {
    cut_to_halves(&picture);
  }
  if (!(form & FORM_BLOCKS)) {
    return picture.pixels;
  }
  uint8_t *blocks = blocks_compress(&picture, form_blocks(info, form));
  free(picture.pixels);
  return blocks;
}

mipmaps mipmaps_make(const image_info *info, image_form form, bitmap exact, int count) {
  bitmap picture = exact;
  prepare(&picture, info, form);
  int holes = form & FORM_OPACITY ? RED : ALPHA;
  coverage wanted = form & FORM_CUTOUT ? coverage_measure(&picture, holes) : (coverage){0};
  if (info->drawn_width < info->width || info->drawn_height < info->height) {
    bitmap whole = picture;
    picture = shrink_to(&whole, mipmaps_shape(info, form, 0), form);
    free(whole.pixels);
  }

  mipmaps self = {0};
  for (int level = 0; level < count; level++) {
    bitmap next = {0};
    if (level + 1 < count) {
      next = shrink_to(&picture, mipmaps_shape(info, form, level + 1), form);
    }
    if (form & FORM_CUTOUT && bitmap_count(&picture) < bitmap_count(&exact)) {
      coverage_restore(&picture, holes, &wanted);
    }
    self.levels[level] = encode(picture, info, form);
    picture = next;
  }
  free(picture.pixels);
  return self;
}

void mipmaps_free(mipmaps *self) {
  for (int level = 0; level < MIPMAPS_MOST; level++) {
    free(self->levels[level]);
  }
  *self = (mipmaps){0};
}
