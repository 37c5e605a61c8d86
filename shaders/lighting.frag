// Turns the GBuffer into the picture. Light adds up in full floats and is tone mapped on the spot,
// so the GBuffer is read once and nothing but the picture is written.
#include "include/color.glsl"
#include "include/gbuffer_read.glsl"
#include "include/lights.glsl"

layout(location = 0) noperspective in vec4 far_point;
layout(location = 1) flat in vec4 depth_axis;
layout(location = 2) flat in Viewer viewer;
layout(location = 5) flat in LightSetup lights;

layout(location = 0) out vec4 out_color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  Surface surface = read_surface(pixel);
  vec4 point = far_point + depth_axis * read_depth(pixel);

  vec3 light = shade(lights, viewer, surface, point.xyz / point.w, gl_FragCoord.xy);
  vec3 shown = surface.unlit ? surface.base_color : tone_map(light * viewer.exposure);
  out_color = vec4(linear_to_srgb(shown), 1.0);
}
