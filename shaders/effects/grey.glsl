// Drains the colour.
#include "lluna/color.glsl"

uniform float amount = 1.0; // @range(0, 1)

vec3 effect(vec2 uv) {
  vec3 color = scene_color(uv);
  return mix(color, vec3(luminance(color)), amount);
}
