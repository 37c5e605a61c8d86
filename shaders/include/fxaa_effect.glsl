// FXAA for an effect, whose picture is still linear light.
#include "include/fxaa.glsl"

vec3 shown_color(vec2 place) {
  return sqrt(clamp(read_source(place).rgb, 0.0, 1.0));
}
