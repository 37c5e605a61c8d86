// Canvas vertices arrive in clip space, with everything that their pixels need.

layout(location = 0) in vec2 vertex_position;
layout(location = 1) in vec2 vertex_local;
layout(location = 2) in vec4 vertex_shape;
layout(location = 3) in float vertex_softness;
layout(location = 4) in vec4 vertex_color;

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 local;
layout(location = 2) flat out vec4 shape;
layout(location = 3) flat out float softness;

void main() {
  gl_Position = vec4(vertex_position, 0.0, 1.0);
  color = vertex_color;
  local = vertex_local;
  shape = vertex_shape;
  softness = vertex_softness;
}
