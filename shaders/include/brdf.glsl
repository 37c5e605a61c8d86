// How a metal-rough surface reflects light: Lambert, and GGX with Smith's masking and Schlick's
// Fresnel term. All of it is scaled by pi, so that a light of 1 makes white paint white.
#include "include/surface.glsl"

const float DIELECTRIC_REFLECTANCE = 0.04;
const float MIN_ROUGHNESS = 0.06; // smoother than this, a highlight slips between pixels

// The part of the sum that is the same for every light.
struct Reflector {
  vec3 normal;
  vec3 to_viewer;
  vec3 diffuse;
  vec3 specular; // seen head on
  float alpha;
  float n_dot_v;
};

Reflector make_reflector(Surface surface, vec3 to_viewer) {
  float roughness = max(surface.roughness, MIN_ROUGHNESS);

  Reflector reflector;
  reflector.normal = surface.normal;
  reflector.to_viewer = to_viewer;
  reflector.diffuse = surface.base_color * (1.0 - surface.metallic);
  reflector.specular = mix(vec3(DIELECTRIC_REFLECTANCE), surface.base_color, surface.metallic);
  reflector.alpha = roughness * roughness;
  reflector.n_dot_v = dot(surface.normal, to_viewer);
  return reflector;
}

// The share of a light from the unit direction `to_light` that reaches the viewer.
vec3 reflectance(Reflector reflector, vec3 to_light) {
  // The half vector is never built: its two cosines follow from its squared length, 2 + 2 l.v.
  float n_dot_l = max(dot(reflector.normal, to_light), 0.0);
  float half_length_squared = max(2.0 + 2.0 * dot(to_light, reflector.to_viewer), 1e-6);
  float half_scale = inversesqrt(half_length_squared);
  float n_dot_h = clamp((n_dot_l + reflector.n_dot_v) * half_scale, 0.0, 1.0);
  float v_dot_h = 0.5 * half_length_squared * half_scale;

  float alpha_squared = reflector.alpha * reflector.alpha;
  float spread = mix(1.0, alpha_squared, n_dot_h * n_dot_h);

  // Height-correlated masking.
  float n_dot_v = max(reflector.n_dot_v, 1e-4);
  float masking = n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, alpha_squared)) +
                  n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha_squared));
  float highlight = 0.5 * alpha_squared / (spread * spread * masking);

  float grazing = 1.0 - v_dot_h;
  float grazing_squared = grazing * grazing;
  vec3 fresnel = mix(reflector.specular, vec3(1.0), grazing_squared * grazing_squared * grazing);

  return (reflector.diffuse + highlight * fresnel) * n_dot_l;
}

// The share of the light from all around that the highlight reflects. This is Karis's fit to the
// integral, from "Physically Based Shading on Mobile".
vec3 surround_reflectance(Reflector reflector, float roughness) {
  vec4 terms = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float rim = min(terms.x * terms.x, exp2(-9.28 * max(reflector.n_dot_v, 0.0))) * terms.x + terms.y;
  return reflector.specular * (terms.z - 1.04 * rim) + max(terms.w + 1.04 * rim, 0.0);
}
