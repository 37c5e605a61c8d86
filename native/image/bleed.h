/* Keeps filtering from mixing the colour of blank pixels into a picture's edges. */
#pragma once

#include "image/bitmap.h"

/* In pixels: enough for a picture that is drawn at an eighth of its size. */
enum {
  BLEED_REACH = 8
};

/* Gives each blank pixel the colour of the nearest other, if that is within `reach`. */
void bleed_edges(const bitmap *picture, uint8_t reach);
