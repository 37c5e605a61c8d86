// Turns a frame that was kept in floats into the picture, which if TRANSPARENT is premultiplied.
#include "include/color.glsl"
#include "include/frame_image.glsl"

#include "include/coverage.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  vec4 light = min(texelFetch(source_image, ivec2(gl_FragCoord.xy), 0), BRIGHTEST);
#ifdef TRANSPARENT
  float coverage = read_coverage(gl_FragCoord.xy);
  light = per_coverage(light, coverage);
  out_color = to_picture(vec4(light.rgb, min(light.a, 1.0))) * coverage;
#else
  out_color = to_picture(light);
#endif
}
