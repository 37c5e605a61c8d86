// FXAA for an effect, whose picture is still linear light.
#include "include/fxaa.glsl"

vec3 shown_color(vec2 place) {
  vec3 shown = sqrt(clamp(read_source(place).rgb, 0.0, 1.0));
#ifdef TRANSPARENT
  shown -= 0.5 * (1.0 - read_coverage(place));
#endif
  return shown;
}
