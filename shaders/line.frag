// Lines over the finished picture, hidden by the GBuffer's depth.
#include "include/frame.glsl"
#include "include/gbuffer_read.glsl"

layout(location = 0) in vec4 color;

layout(location = 0) out vec4 out_color;

const float DEPTH_ROUNDING = 1e-6;

// How much depth changes in a step. Of the two sides, the gentler one is not across an edge.
float depth_slope(ivec2 pixel, ivec2 offset, float depth) {
  float before = read_depth(max(pixel - offset, 0));
  float after = read_depth(min(pixel + offset, ivec2(frame.size) - 1));
  return min(abs(depth - before), abs(after - depth));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);

  // A line passes up to a pixel from where the surface was sampled. Allowing for the surface's
  // slope keeps a line that lies on it whole.
  float depth = read_depth(pixel);
  float slack = depth_slope(pixel, ivec2(1, 0), depth) + depth_slope(pixel, ivec2(0, 1), depth);
  if (gl_FragCoord.z + slack < depth * (1.0 - DEPTH_ROUNDING)) {
    discard;
  }
  out_color = color;
}
