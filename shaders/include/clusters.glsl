// Finding the lamps that may reach a pixel.
#include "include/light_setup.glsl"

// Where each cluster's list starts, then the lists, laid out as render/clusters.h says.
layout(binding = BINDING_CLUSTER_TABLE) uniform isamplerBuffer cluster_table;

// Where the pixel's list starts. `pixel` counts from the top left, and `depth` is in metres ahead.
int find_cluster_list(vec2 pixel, float depth) {
  LightSetup lights = light_setup;
  float beyond = max(depth - lights.slicing.x, 0.0);
  float slice = log2(1.0 + beyond * lights.slicing.y) * lights.slicing.z;
  ivec3 cell = min(ivec3(pixel * lights.tiles_per_pixel, slice), lights.cluster_counts - 1);
  int cluster = (cell.z * lights.cluster_counts.y + cell.y) * lights.cluster_counts.x + cell.x;
  return texelFetch(cluster_table, cluster).r;
}
