// The light that the sky sends from a direction. Variants: GRADIENT or PANORAMA.
#include "include/light_setup.glsl"
#include "include/sky_probe.glsl"

#ifdef GRADIENT
// A gradient is a mix of three colours, so blurring it only changes their shares. These are the
// shares of the top and the ground, for a unit direction that rises by `height`.
vec2 gradient_shares(float height) {
  vec2 rest = 1.0 - max(vec2(height, -height), 0.0);
  return 1.0 - rest * rest * (rest * rest);
}

// The same, averaged over a cosine lobe: a parabola through the exact values at -1, 0 and 1.
vec2 blurred_gradient_shares(float height) {
  return 0.378 + 0.0887 * height * height + 0.4667 * vec2(height, -height);
}

vec3 gradient_color(vec2 shares) {
  return sky_setup.horizon.rgb * (1.0 - shares.x - shares.y) + sky_setup.top.rgb * shares.x +
         sky_setup.ground.rgb * shares.y;
}

vec3 sky_diffuse(vec3 normal) {
  return gradient_color(blurred_gradient_shares(normal.y));
}

vec3 sky_specular(vec3 direction, float roughness) {
  return gradient_color(
      mix(gradient_shares(direction.y), blurred_gradient_shares(direction.y), roughness));
}
#endif

#if defined(PANORAMA) && !defined(GRADIENT)
layout(binding = BINDING_SKY_PROBE) uniform sampler2D sky_probe;

vec3 turn_panorama(vec3 direction) {
  float cosine = sky_setup.horizon.w;
  float sine = sky_setup.ground.w;
  return vec3(cosine * direction.x - sine * direction.z, direction.y,
              sine * direction.x + cosine * direction.z);
}

vec3 read_probe(vec2 folded, float level) {
  return sky_setup.top.rgb * textureLod(sky_probe, probe_place(folded, level), 0.0).rgb;
}

vec3 sky_diffuse(vec3 normal) {
  return read_probe(to_octahedron(turn_panorama(normal)), LAST_PROBE_LEVEL);
}

vec3 sky_specular(vec3 direction, float roughness) {
  vec2 folded = to_octahedron(turn_panorama(direction));
  float level = roughness * LAST_PROBE_LEVEL;
  float lower = min(floor(level), LAST_PROBE_LEVEL - 1.0);
  return mix(read_probe(folded, lower), read_probe(folded, lower + 1.0), level - lower);
}
#endif
