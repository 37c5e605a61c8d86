// One triangle over the whole frame, for passes that redraw a frame image.
#include "include/frame.glsl"

layout(location = 0) flat out vec2 frame_size;
layout(location = 1) noperspective out vec2 frame_uv;

void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
  frame_size = frame.size;
  frame_uv = gl_Position.xy * vec2(0.5, -0.5) + 0.5;
}
