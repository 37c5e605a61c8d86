// Panoramas, and the layout of their probes, which render/sky.c makes.
//
// A probe is five squares side by side, for roughness 0 to 1, each half the size of the last. Each
// is an unfolded octahedron whose outer texels lie on its edges, so that filtering leaves no seam.
#include "include/octahedron.glsl"

const float PI = 3.14159265;
const float PROBE_SIZE = 256.0;
const float LAST_PROBE_LEVEL = 4.0;

// Where an equirectangular image shows a unit direction. It keeps clear of the top and bottom.
vec2 panorama_place(vec3 direction, ivec2 size) {
  float around = atan(direction.x, direction.z == 0.0 ? 1e-9 : -direction.z) / (2.0 * PI) + 0.5;
  float margin = 0.5 / float(size.y);
  return vec2(around, clamp(acos(clamp(direction.y, -1.0, 1.0)) / PI, margin, 1.0 - margin));
}

vec2 probe_place(vec2 folded, float level) {
  float size = PROBE_SIZE * exp2(-level);
  vec2 texel = 0.5 + (folded * 0.5 + 0.5) * (size - 1.0) + vec2(2.0 * (PROBE_SIZE - size), 0.0);
  return texel / vec2(2.0 * PROBE_SIZE, PROBE_SIZE);
}
