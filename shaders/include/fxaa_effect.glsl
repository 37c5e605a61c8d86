// FXAA for an effect, whose picture is still linear light.
#include "include/fxaa.glsl"

float shown_brightness(vec2 place) {
  return sqrt(min(luminance(read_source(place).rgb), 1.0));
}
