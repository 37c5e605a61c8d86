// A material's factors and maps; resource/material.c supplies them, and names the variants.

#if defined(BASE_COLOR_MAP) || defined(METAL_ROUGH_MAP) || defined(NORMAL_MAP) || \
    defined(OCCLUSION_MAP) || defined(EMISSIVE_MAP) || defined(USER_FRAGMENT)
#define TEXTURED
#endif
#if defined(VERTEX_COLORS) || defined(USER_VERTEX) || defined(PARTICLES)
#define COLORED
#endif
#if defined(NORMAL_MAP) || defined(FORWARD) || defined(USER_FRAGMENT)
#define PLACED // the fragment shader needs its position
#endif
#if !defined(CASTING) || defined(USER_FRAGMENT)
#define SHADED // and its normal
#endif

layout(std140, binding = BINDING_MATERIAL_BLOCK) uniform Material {
  vec4 base_color;
  vec3 emissive;
  float alpha_cutoff;
  vec3 uv_to_u; // the rows of the texture transform
  float metallic;
  vec3 uv_to_v;
  float roughness;
  float spare;
} material;

layout(binding = BINDING_MATERIAL_MAPS) uniform sampler2D base_color_map;
layout(binding = BINDING_MATERIAL_MAPS + 1) uniform sampler2D metal_rough_map;
layout(binding = BINDING_MATERIAL_MAPS + 2) uniform sampler2D normal_map;
layout(binding = BINDING_MATERIAL_MAPS + 3) uniform sampler2D occlusion_map;
layout(binding = BINDING_MATERIAL_MAPS + 4) uniform sampler2D emissive_map;
