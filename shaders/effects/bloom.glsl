// Spreads bright light over its surroundings.
uniform float intensity = 0.6; // @range(0, 10)
uniform float threshold = 1.0; // @range(0, 100) Only the light above this spreads
uniform float radius = 0.08;   // @glow @range(0, 0.3) As a share of the picture's height

// A single very bright pixel would flash as it came and went.
const float BRIGHTEST_SOURCE = 24.0;

vec3 prepare(vec2 uv) {
  vec3 color = scene_color(uv);
  float peak = max(max(color.r, color.g), max(color.b, 1e-4));
  return color * (clamp(peak - threshold, 0.0, BRIGHTEST_SOURCE) / peak);
}

vec3 effect(vec2 uv) {
  return scene_color(uv) + intensity * prepared(uv);
}
