// What scene/feeds.h gathers: a head for each entry of the draw list, whose x is where the entry's
// own texels start, and then those.
#include "include/frame.glsl"

layout(binding = 15) uniform samplerBuffer feed_table;

vec4 read_feed(int texel) {
  return texelFetch(feed_table, texel);
}
