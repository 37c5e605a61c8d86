// What a frame's lights have in common; render/lights.c fills it.
//
// Variant: SETUP_VARYINGS, for a fragment shader that follows lighting.vert and so gets all this as
// flat varyings. A GPU hardly minds; llvmpipe fetches a fragment shader's uniforms anew for every
// pixel, which costs it as much as the lighting does.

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

// As in render/sky.h.
struct SkySetup {
  vec4 top;     // w: how much light the sky sheds
  vec4 horizon; // w: the cosine of a panorama's rotation
  vec4 ground;  // w: its sine
};

struct FogSetup {
  vec4 color; // w: the density
  float start;
};

// As in render/shadows.h. The four vectors hold a number for each cascade.
struct CascadeSetup {
  vec3 right;
  vec3 up;
  vec3 to_sun;
  vec4 center_x;
  vec4 center_y;
  vec4 center_z;
  vec4 scales;
  vec2 tiles; // their size in pixels, and their count
};

#ifdef SETUP_VARYINGS
layout(location = 5) flat in LightSetup light_setup;
#if defined(GRADIENT) || defined(PANORAMA)
layout(location = 13) flat in SkySetup sky_setup;
#endif
#ifdef FOG
layout(location = 16) flat in FogSetup fog_setup;
#endif
#ifdef SUN_SHADOWS
layout(location = 18) flat in CascadeSetup cascade_setup;
#endif
#else
layout(std140, binding = 2) uniform Lights {
  LightSetup light_setup;
  SkySetup sky_setup;
  FogSetup fog_setup;
  CascadeSetup cascade_setup;
};
#endif

// Three texels a row; light_row in render/lights.c has the layout.
layout(binding = 8) uniform samplerBuffer light_table;
