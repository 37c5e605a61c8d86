/* Between a colour channel as a picture stores it and the amount of light that it stands for. */
#pragma once

#include <math.h>

static inline float srgb_to_linear(float value) {
  return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static inline float linear_to_srgb(float light) {
  return light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}
