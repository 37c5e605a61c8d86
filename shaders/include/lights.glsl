// The light that leaves a surface, for any pass that knows a position; render/lighting_pass.c supplies
// the data. Variants: SUN (one directional light), MORE_SUNS, POINT_LIGHTS.
//
// Loops test at the bottom: a software rasteriser masks lanes where a GPU branches, so a loop that
// tests at the top runs its whole body once more for nothing.
#include "include/brdf.glsl"
#include "include/frame.glsl"
#include "include/light_setup.glsl"

const float BRIGHTEST = 65504.0; // what a half float holds

// Two texels a light: its position and 1 / range (or the direction towards it), then its colour.
layout(binding = 8) uniform samplerBuffer light_table;

// Where each cluster's list starts, then the lists, laid out as render/clusters.h says.
layout(binding = 9) uniform isamplerBuffer cluster_table;

int find_cluster(LightSetup lights, vec2 pixel, float depth) {
  float beyond = max(depth - lights.slicing.x, 0.0);
  float slice = log2(1.0 + beyond * lights.slicing.y) * lights.slicing.z;
  ivec3 cell = min(ivec3(pixel * lights.tiles_per_pixel, slice), lights.cluster_counts - 1);
  return (cell.z * lights.cluster_counts.y + cell.y) * lights.cluster_counts.x + cell.x;
}

vec3 point_light(Reflector reflector, vec3 position, int index) {
  vec4 place = texelFetch(light_table, 2 * index);
  vec3 offset = place.xyz - position;
  float distance_squared = max(dot(offset, offset), 1e-12);
  float nearness = inversesqrt(distance_squared);
  float falloff = 1.0 - distance_squared * nearness * place.w;
  if (falloff <= 0.0) {
    return vec3(0.0);
  }
  vec3 color = texelFetch(light_table, 2 * index + 1).rgb;
  return color * falloff * reflectance(reflector, offset * nearness);
}

// `pixel` counts from the top left.
vec3 shade(LightSetup lights, Viewer viewer, Surface surface, vec3 position, vec2 pixel) {
  Reflector reflector = make_reflector(surface, toward_viewer(viewer, position));
  vec3 light = surface.emission + lights.ambient * surface.base_color * surface.occlusion;

#ifdef SUN
  light += lights.sun_color * reflectance(reflector, lights.to_sun);
#endif

#ifdef MORE_SUNS
  int sun = lights.first_sun;
  do {
    vec3 to_sun = texelFetch(light_table, 2 * sun).xyz;
    light += texelFetch(light_table, 2 * sun + 1).rgb * reflectance(reflector, to_sun);
  } while (++sun < lights.sun_end);
#endif

#ifdef POINT_LIGHTS
  int cluster = find_cluster(lights, pixel, dot(position, viewer.forward));
  int cursor = texelFetch(cluster_table, cluster).r;
  int entry;
  do {
    entry = texelFetch(cluster_table, cursor++).r;
    light += point_light(reflector, position, entry >> 1);
  } while ((entry & 1) == 0);
#endif

  return clamp(light, 0.0, BRIGHTEST);
}
