// Instances of a mesh. It passes on only what the variant reads.
#include "include/instance.glsl"
#include "include/material.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in uint instance_entry;

#ifndef CASTING
layout(location = 0) out vec3 mesh_normal;
#endif
#ifdef TEXTURED
layout(location = 1) out vec2 mesh_uv;
#endif
#ifdef COLORED
layout(location = 2) out vec4 mesh_color;
#endif
#ifdef PLACED
layout(location = 3) out vec3 mesh_position;
#endif

void main() {
  mat3x4 transform = read_transform(int(instance_entry));
  vec3 placed = vec4(vertex_position, 1.0) * transform;
  gl_Position = frame.eye_to_clip * vec4(placed, 1.0);

#ifndef CASTING
  mesh_normal = transform_normal(transform, vertex_normal);
#endif
#ifdef TEXTURED
  mesh_uv = vec3(vertex_uv, 1.0) * mat2x3(material.uv_to_u, material.uv_to_v);
#endif
#ifdef COLORED
  mesh_color = vertex_color;
#endif
#ifdef TINTED
  mesh_color *= texelFetch(tint_table, int(instance_entry));
#endif
#ifdef PLACED
  mesh_position = placed;
#endif
}
