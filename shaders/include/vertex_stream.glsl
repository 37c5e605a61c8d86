// What scene/vertex_streams.h gathers: a head for each entry of the draw list, whose x is where the
// entry's own texels start in the second table.
#include "include/frame.glsl"

layout(binding = BINDING_STREAM_HEAD_TABLE) uniform samplerBuffer stream_head_table;
layout(binding = BINDING_VERTEX_STREAM_TABLE) uniform samplerBuffer vertex_stream_table;

vec4 read_stream_head(int entry) {
  return texelFetch(stream_head_table, entry);
}

vec4 read_stream(int texel) {
  return texelFetch(vertex_stream_table, texel);
}
