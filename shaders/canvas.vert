// Canvas vertices arrive in clip space, with everything that their pixels need.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 local;
layout(location = 2) in vec4 shape;
layout(location = 3) in float softness;
layout(location = 4) in vec4 color;

layout(location = 0) out vec4 pixel_color;
layout(location = 1) out vec2 pixel_local;
layout(location = 2) flat out vec4 pixel_shape;
layout(location = 3) flat out float pixel_softness;

void main() {
  gl_Position = vec4(position, 0.0, 1.0);
  pixel_color = color;
  pixel_local = local;
  pixel_shape = shape;
  pixel_softness = softness;
}
