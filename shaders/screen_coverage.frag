// Fills a coverage image: by default as a solid surface does, and with BACKDROP as a picture does.
// HALVING makes a grey image of it to be blurred, and BLURRED mixes that back in.
#include "include/color.glsl"
#include "include/frame_image.glsl"

#include "include/coverage.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  out_color = vec4(0.0, 0.0, 0.0, 1.0);
#if defined(BACKDROP)
  out_color.a = texelFetch(source_image, ivec2(gl_FragCoord.xy), 0).a;
#elif defined(HALVING)
  out_color.rgb = vec3(read_coverage(frame_uv * frame_size));
#elif defined(BLURRED)
  vec2 size = ceil(frame_size / 2.0);
  float blurred = read_image(source_image, frame_uv * size, size).r;
  out_color.a = mix(read_coverage(gl_FragCoord.xy), blurred, this_step.weight);
#endif
}
