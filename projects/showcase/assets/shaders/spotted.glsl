// An effect: the scene in grey, but for the materials that set `spare`.
#include "lluna/color.glsl"

vec3 effect(vec2 uv) {
  vec3 color = scene_color(uv);
  return mix(vec3(0.5 * luminance(color)), color, scene_spare(uv));
}
