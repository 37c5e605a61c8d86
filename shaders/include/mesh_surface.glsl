// What a material makes of a point of a mesh, for the fragment shaders that follow mesh.vert.
#include "include/material.glsl"
#include "include/surface.glsl"

#ifndef SHADED
const vec3 mesh_normal = vec3(0.0, 1.0, 0.0);
#else
layout(location = 0) in vec3 mesh_normal;
#endif
#ifdef TEXTURED
layout(location = 1) in vec2 mesh_uv;
#endif
#ifdef COLORED
layout(location = 2) in vec4 mesh_color;
#endif
#ifdef PLACED
layout(location = 3) in vec3 mesh_position;
#endif

vec3 unit_or_zero(vec3 vector) {
  return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

#ifdef NORMAL_MAP
// Meshes carry no tangents: the directions in which u and v grow come from how they and the
// position change between pixels. Green points up the image, against v, as in glTF.
vec3 apply_normal_map(vec3 unit_normal) {
  mat2x3 steps = mat2x3(dFdx(mesh_position), dFdy(mesh_position));
  vec2 uv_dx = dFdx(mesh_uv);
  vec2 uv_dy = dFdy(mesh_uv);
  float handedness = sign(uv_dx.x * uv_dy.y - uv_dx.y * uv_dy.x);
  vec3 right = steps * vec2(uv_dy.y, -uv_dx.y) * handedness;
  vec3 up = steps * vec2(uv_dy.x, -uv_dx.x) * handedness;

  mat3 basis = mat3(unit_or_zero(right - unit_normal * dot(unit_normal, right)),
                    unit_or_zero(up - unit_normal * dot(unit_normal, up)), unit_normal);
  return basis * (texture(normal_map, mesh_uv).xyz * 2.0 - 1.0);
}
#endif

#ifdef USER_FRAGMENT
#include "include/user_fragment.glsl"
#endif

// Discards what is cut out. The normal may have any length.
Surface mesh_surface(out float alpha) {
  vec4 paint = material.base_color;
#ifdef COLORED
  paint *= mesh_color;
#endif
#ifdef BASE_COLOR_MAP
  paint *= texture(base_color_map, mesh_uv);
#endif
  alpha = paint.a;

  Surface surface = Surface(paint.rgb, mesh_normal, material.emissive, material.metallic,
                            material.roughness, 1.0, material.spare, false, true);
#ifdef METAL_ROUGH_MAP
  vec4 metal_rough = texture(metal_rough_map, mesh_uv);
  surface.roughness *= metal_rough.g;
  surface.metallic *= metal_rough.b;
#endif
#ifdef NORMAL_MAP
  surface.normal = apply_normal_map(unit_or_zero(mesh_normal));
#endif
#ifdef OCCLUSION_MAP
  surface.occlusion = texture(occlusion_map, mesh_uv).r;
#endif
#ifdef EMISSIVE_MAP
  surface.emission *= texture(emissive_map, mesh_uv).rgb;
#endif
#ifdef DOUBLE_SIDED
  surface.normal = gl_FrontFacing ? surface.normal : -surface.normal;
#endif
#ifdef UNLIT
  surface.unlit = true;
#endif
#ifdef UNSHADOWED
  surface.shadowed = false;
#endif
#ifdef USER_FRAGMENT
  run_user_fragment(surface, alpha);
#endif

  // Last, because derivatives are undefined once a neighbour has gone.
#ifdef CUTOUT
  if (alpha < material.alpha_cutoff) {
    discard;
  }
#endif
  return surface;
}
