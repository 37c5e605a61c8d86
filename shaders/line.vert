// The ends of world-space lines.
#include "include/frame.glsl"

layout(location = 0) in vec3 end_position;
layout(location = 1) in vec4 end_color;

layout(location = 0) out vec4 color;

void main() {
  gl_Position = frame.eye_to_clip * vec4(end_position - frame.camera_position, 1.0);
  color = end_color;
}
