// Instances of a mesh. It passes on only what the material's variant reads.
#include "include/instance.glsl"
#include "include/material.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in uint instance_entry;

layout(location = 0) out vec3 normal;
#ifdef TEXTURED
layout(location = 1) out vec2 uv;
#endif
#ifdef VERTEX_COLORS
layout(location = 2) out vec4 color;
#endif
#ifdef NORMAL_MAP
layout(location = 3) out vec3 position;
#endif

void main() {
  mat3x4 transform = read_transform(int(instance_entry));
  vec3 placed = vec4(vertex_position, 1.0) * transform;
  gl_Position = frame.eye_to_clip * vec4(placed, 1.0);
  normal = transform_normal(transform, vertex_normal);

#ifdef TEXTURED
  uv = vec3(vertex_uv, 1.0) * mat2x3(material.uv_to_u, material.uv_to_v);
#endif
#ifdef VERTEX_COLORS
  color = vertex_color;
#endif
#ifdef NORMAL_MAP
  position = placed;
#endif
}
