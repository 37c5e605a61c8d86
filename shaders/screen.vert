// One triangle over the whole frame, for passes that redraw a sheet.
#include "include/frame.glsl"

layout(location = 0) flat out vec2 frame_size;

void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
  frame_size = frame.size;
}
