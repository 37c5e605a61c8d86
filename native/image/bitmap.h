/* A picture in main memory. */
#pragma once

#include "lluna.h"

enum {
  RED,
  GREEN,
  BLUE,
  ALPHA,
  BITMAP_CHANNELS
};

/* The bytes of a channel. */
enum {
  DEPTH_8 = 1,
  DEPTH_16 = 2,
  DEPTH_FLOAT = 4
};

typedef struct bitmap {
  int32_t width, height, depth;
  void *pixels; /* RGBA, the top row first; NULL for none. Whoever holds it frees them */
} bitmap;

/* Whether a texture can have this size. If not, the error says so. */
bool bitmap_size_fits(int64_t width, int64_t height);

/* Its pixels start undefined. */
bitmap bitmap_create(int32_t width, int32_t height, int32_t depth);
bitmap bitmap_copy(const bitmap *self);
/* Rounds its channels to bytes. */
void bitmap_to_bytes(bitmap *self);

static inline size_t bitmap_count(const bitmap *self) {
  return (size_t)self->width * self->height;
}

static inline size_t bitmap_pixel_size(const bitmap *self) {
  return (size_t)BITMAP_CHANNELS * self->depth;
}

/* A channel of the pixel with this number, where 1 is the greatest whole number. */
static inline double bitmap_get(const bitmap *self, size_t pixel, int channel) {
  size_t at = pixel * BITMAP_CHANNELS + channel;
  switch (self->depth) {
  case DEPTH_8:
    return ((const uint8_t *)self->pixels)[at] / (double)UINT8_MAX;
  case DEPTH_16:
    return ((const uint16_t *)self->pixels)[at] / (double)UINT16_MAX;
  default:
    return ((const float *)self->pixels)[at];
  }
}

static inline void bitmap_set(const bitmap *self, size_t pixel, int channel, double value) {
  size_t at = pixel * BITMAP_CHANNELS + channel;
  double share = value > 0 ? (value < 1 ? value : 1) : 0;
  switch (self->depth) {
  case DEPTH_8:
    ((uint8_t *)self->pixels)[at] = (uint8_t)((int)(share * 2 * UINT8_MAX + 1) / 2);
    break;
  case DEPTH_16:
    ((uint16_t *)self->pixels)[at] = (uint16_t)((int)(share * 2 * UINT16_MAX + 1) / 2);
    break;
  default:
    ((float *)self->pixels)[at] = (float)value;
  }
}

/* Whether a pixel is clear, and black or white: what paint programs leave where there is nothing.
   Any other colour was put there on purpose. */
static inline bool bitmap_is_blank(const bitmap *self, size_t pixel) {
  if (self->depth == DEPTH_8) {
    uint32_t bits = ((const uint32_t *)self->pixels)[pixel];
    return bits == 0 || bits == UINT32_MAX >> 8;
  }
  if (self->depth == DEPTH_16) {
    uint64_t bits = ((const uint64_t *)self->pixels)[pixel];
    return bits == 0 || bits == UINT64_MAX >> 16;
  }
  const float *values = (const float *)self->pixels + pixel * BITMAP_CHANNELS;
  return values[ALPHA] == 0 && values[RED] == values[GREEN] && values[RED] == values[BLUE] &&
         (values[RED] == 0 || values[RED] == 1);
}

bool bitmap_has_blanks(const bitmap *self);
