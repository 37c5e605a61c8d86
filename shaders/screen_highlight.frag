// An outline around what was drawn into a depth image of its own, fainter where the scene hides it.
#include "include/gbuffer_read.glsl"

layout(location = 0) flat in vec2 frame_size;
layout(location = 1) noperspective in vec2 frame_uv;

layout(binding = BINDING_SOURCE) uniform sampler2D highlighted_depth;

layout(location = 0) out vec4 out_color;

const vec3 ORANGE = vec3(1.0, 0.58, 0.12);
const float HIDDEN = 0.4;
const float HIDDEN_FILL = 0.1;
const float DEPTH_ROUNDING = 1e-5;

float strength_at(ivec2 pixel) {
  pixel = clamp(pixel, ivec2(0), ivec2(frame_size) - 1);
  float depth = texelFetch(highlighted_depth, pixel, 0).r;
  bool hidden = depth < read_depth(pixel) * (1.0 - DEPTH_ROUNDING);
  return depth == 0.0 ? 0.0 : hidden ? HIDDEN : 1.0;
}

void main() {
  // The frame may have more pixels than the target. This keeps off the border between two.
  ivec2 pixel = ivec2(frame_uv * frame_size - 0.1);
  float scale = dFdx(frame_uv.x) * frame_size.x;
  int stride = max(int(scale + 0.5), 1);
  int reach = frame_size.y > 900.0 * scale ? 3 : 2;
  reach = int(float(reach) * min(scale, 1.0) + 0.6);
  float around = 0.0;
  for (int turn = 0; turn < 4; turn++) {
    ivec2 way = ivec2(turn & 1, ~turn & 1) * ((turn & 2) - 1) * stride;
    around = max(around, strength_at(pixel + way * reach));
    around = max(around, strength_at(pixel + (way + ivec2(-way.y, way.x)) * (reach - 1)));
  }
  float own = strength_at(pixel);
  out_color = vec4(ORANGE, own == 0.0 ? around : own == 1.0 ? 0.0 : HIDDEN_FILL);
}
