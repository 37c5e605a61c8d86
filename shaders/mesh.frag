// Writes a metal-rough material into the GBuffer.
#include "include/gbuffer.glsl"
#include "include/material.glsl"

layout(location = 0) in vec3 normal;
#ifdef TEXTURED
layout(location = 1) in vec2 uv;
#endif
#ifdef VERTEX_COLORS
layout(location = 2) in vec4 color;
#endif
#ifdef NORMAL_MAP
layout(location = 3) in vec3 position;
#endif

layout(location = 0) out vec4 out_paint;
layout(location = 1) out uint out_shape;
#ifdef EXTRAS
layout(location = 2) out vec4 out_extras;
#endif

#ifdef NORMAL_MAP
vec3 unit_or_zero(vec3 vector) {
  return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

// Meshes carry no tangents: the directions in which u and v grow come from how they and the
// position change between pixels. Green points up the image, against v, as in glTF.
vec3 apply_normal_map(vec3 unit_normal) {
  mat2x3 steps = mat2x3(dFdx(position), dFdy(position));
  vec2 uv_dx = dFdx(uv);
  vec2 uv_dy = dFdy(uv);
  float handedness = sign(uv_dx.x * uv_dy.y - uv_dx.y * uv_dy.x);
  vec3 right = steps * vec2(uv_dy.y, -uv_dx.y) * handedness;
  vec3 up = steps * vec2(uv_dy.x, -uv_dx.x) * handedness;

  mat3 basis = mat3(unit_or_zero(right - unit_normal * dot(unit_normal, right)),
                    unit_or_zero(up - unit_normal * dot(unit_normal, up)), unit_normal);
  return basis * (texture(normal_map, uv).xyz * 2.0 - 1.0);
}
#endif

void main() {
  vec4 paint = material.base_color;
#ifdef VERTEX_COLORS
  paint *= color;
#endif
#ifdef BASE_COLOR_MAP
  paint *= texture(base_color_map, uv);
#endif

  Surface surface = Surface(paint.rgb, normal, material.emissive, material.metallic,
                            material.roughness, 1.0, 0.0, false);
#ifdef METAL_ROUGH_MAP
  vec4 metal_rough = texture(metal_rough_map, uv);
  surface.roughness *= metal_rough.g;
  surface.metallic *= metal_rough.b;
#endif
#ifdef NORMAL_MAP
  surface.normal = apply_normal_map(unit_or_zero(normal));
#endif
#ifdef OCCLUSION_MAP
  surface.occlusion = texture(occlusion_map, uv).r;
#endif
#ifdef EMISSIVE_MAP
  surface.emission *= texture(emissive_map, uv).rgb;
#endif
#ifdef DOUBLE_SIDED
  surface.normal = gl_FrontFacing ? surface.normal : -surface.normal;
#endif
#ifdef UNLIT
  surface.unlit = true;
#endif

  // Last, because derivatives are undefined once a neighbour has gone.
#ifdef CUTOUT
  if (paint.a < material.alpha_cutoff) {
    discard;
  }
#endif

  out_paint = pack_paint(surface);
  out_shape = pack_shape(surface);
#ifdef EXTRAS
  out_extras = pack_extras(surface);
#endif
}
