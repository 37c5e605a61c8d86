// Morph targets and bones. scene/deformers.c lays out the vertex stream, and cooked/motion.h the
// table.
#include "include/vertex_stream.glsl"

layout(binding = BINDING_DEFORMATION_TABLE) uniform samplerBuffer deformation_table;

mat3x4 read_bone(int start, float bone) {
  int first = start + 3 * int(bone);
  mat3x4 rows = mat3x4(read_stream(first), read_stream(first + 1), read_stream(first + 2));
  rows[0].w -= frame.camera_position.x;
  rows[1].w -= frame.camera_position.y;
  rows[2].w -= frame.camera_position.z;
  return rows;
}

// An entry without a deformer has a head of zeros, and is left as it is.
void deform(int entry, inout vec3 position, inout vec3 normal, inout mat3x4 transform) {
  ivec4 head = ivec4(read_stream_head(entry));
  int row = 3 * head.w + gl_VertexID * head.z;
  for (int index = 0; index < head.y; index++) {
    vec4 morph = read_stream(head.x + 3 * head.w + index);
    position += morph.y * texelFetch(deformation_table, row + int(morph.x)).xyz;
    normal += morph.y * texelFetch(deformation_table, row + int(morph.x) + 1).xyz;
  }

  if (head.w > 0) {
    vec4 bones = texelFetch(deformation_table, row);
    vec4 weights = texelFetch(deformation_table, row + 1);
    transform = transform * float(weights == vec4(0.0)) + read_bone(head.x, bones.x) * weights.x +
                read_bone(head.x, bones.y) * weights.y + read_bone(head.x, bones.z) * weights.z +
                read_bone(head.x, bones.w) * weights.w;
  }
}
