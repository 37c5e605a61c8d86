// An effect: a contour map of depth, shaded by normals, but for the materials that set `spare`.
#include "lluna/color.glsl"

uniform float spacing = 0.5; // @range(0.05, 10) Metres between contours

vec3 effect(vec2 uv) {
  vec3 color = scene_color(uv);
  if (!scene_is_solid(uv)) {
    return vec3(0.01, 0.02, 0.06) * luminance(color);
  }

  float contour = 1.0 - smoothstep(0.0, 0.08, abs(fract(scene_depth(uv) / spacing) - 0.5));
  float facing = abs(dot(scene_normal(uv), camera_forward()));
  vec3 map = vec3(0.02, 0.06, 0.16) * (0.5 + 2.0 * facing) + vec3(0.1, 0.4, 0.5) * contour;
  return mix(map, color, scene_spare(uv));
}
