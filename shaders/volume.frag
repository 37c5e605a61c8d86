// Adds one point light to the pixels of its volume.
#include "include/brdf.glsl"
#include "include/frame.glsl"
#include "include/gbuffer_read.glsl"

layout(location = 0) flat in vec4 place;
layout(location = 1) flat in vec3 color;

layout(location = 0) out vec4 out_light;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec2 device = (gl_FragCoord.xy / frame.size - 0.5) * vec2(2.0, -2.0);
  vec4 point = frame.clip_to_eye * vec4(device, read_depth(pixel), 1.0);
  vec3 position = point.xyz / point.w;
  vec3 offset = place.xyz - position;
  float falloff = 1.0 - length(offset) * place.w;
  out_light = vec4(0.0);
  if (falloff > 0.0) {
    Reflector reflector = make_reflector(read_surface(pixel), toward_viewer(position));
    out_light.rgb = color * falloff * reflectance(reflector, normalize(offset));
  }
}
