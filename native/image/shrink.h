/* Making a picture smaller. */
#pragma once

#include "image/bitmap.h"

typedef struct shrinking {
  bool srgb;         /* colours are mixed as light, not as the stored numbers */
  bool skips_blanks; /* a blank pixel adds no colour, and only blank ones give a blank one */
} shrinking;

/* A new picture, in which each pixel is the mean of the area that it covers. */
bitmap shrink(const bitmap *source, int32_t width, int32_t height, shrinking how);

/* Turns the colours of a 16-bit picture from sRGB to linear. */
void srgb_decode(const bitmap *picture);
/* Turns those of a picture of floats from linear to sRGB. */
void srgb_encode(const bitmap *picture);
