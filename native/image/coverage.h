/* Keeps a cut-out picture from thinning or thickening in its mipmaps. Averaging moves alpha towards
   the middle, so a cutoff passes another share of a mipmap than of the picture. With the picture's
   own spread of values again, it passes the same share, whatever the cutoff. */
#pragma once

#include "image/bitmap.h"

/* For each value of a byte, the share of the pixels that have no more than it. */
typedef struct coverage {
  double up_to[UINT8_MAX + 1];
} coverage;

coverage coverage_measure(const bitmap *picture, int channel);
/* Changes a channel to have the spread that was measured, keeping the order of its values. */
void coverage_restore(const bitmap *picture, int channel, const coverage *wanted);
