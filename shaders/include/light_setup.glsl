// What a frame's lights have in common; render/lighting_pass.c fills it.

struct LightSetup {
  vec3 ambient;
  int first_sun; // where the further directional lights lie in light_table
  vec3 to_sun;
  int sun_end;
  vec3 sun_color;
  float tiles_per_pixel;
  ivec3 cluster_counts; // columns, rows, slices
  vec3 slicing;         // start, stretch and density, as in render/clusters.h
};

layout(std140, binding = 2) uniform Lights {
  LightSetup light_setup;
};
