// Adds one point light to the pixels of its volume.
#include "include/brdf.glsl"
#include "include/frame.glsl"
#include "include/gbuffer_read.glsl"

layout(location = 0) flat in vec4 place;
layout(location = 1) flat in vec3 color;
layout(location = 2) flat in Viewer viewer;
layout(location = 5) flat in mat3x4 pixel_to_eye;
layout(location = 8) flat in vec4 depth_axis;

layout(location = 0) out vec4 out_light;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 point = pixel_to_eye * vec3(gl_FragCoord.xy, 1.0) + depth_axis * read_depth(pixel);
  vec3 position = point.xyz / point.w;
  vec3 offset = place.xyz - position;
  float falloff = 1.0 - length(offset) * place.w;
  out_light = vec4(0.0);
  if (falloff > 0.0) {
    Reflector reflector = make_reflector(read_surface(pixel), toward_viewer(viewer, position));
    out_light.rgb = color * falloff * reflectance(reflector, normalize(offset));
  }
}
