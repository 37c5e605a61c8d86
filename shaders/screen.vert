// One triangle over the whole frame.
#include "include/frame.glsl"

layout(location = 0) noperspective out vec2 pixel;
layout(location = 1) noperspective out vec4 far_point; // homogeneous, in eye space

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(corner, 0.0, 1.0);
  pixel = device_to_pixel(corner);
  far_point = frame.clip_to_eye * gl_Position;
}
