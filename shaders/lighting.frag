// Turns the GBuffer into the picture. Light adds up in full floats and is tone mapped on the spot,
// so the GBuffer is read once and nothing but the picture is written.
#include "include/color.glsl"
#include "include/gbuffer_read.glsl"
#include "include/lights.glsl"

layout(location = 0) noperspective in vec2 pixel;
layout(location = 1) noperspective in vec4 far_point;

layout(location = 0) out vec4 out_color;
layout(binding = 4) uniform sampler2D accumulated;

void main() {
  float depth = read_depth(ivec2(pixel));
  if (depth == 0.0) {
    out_color = vec4(frame.clear_color, 1.0);
    return;
  }

  Surface surface = read_surface(ivec2(pixel));
  vec4 point = far_point + frame.clip_to_eye[2] * depth;
  vec3 light = shade(surface, point.xyz / point.w, pixel);
#ifdef VOLUMES
  light += texelFetch(accumulated, ivec2(pixel), 0).rgb;
#endif
  vec3 shown = surface.unlit ? surface.base_color : tone_map(light * frame.exposure);
  out_color = vec4(linear_to_srgb(shown), 1.0);
}
