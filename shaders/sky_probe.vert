// One triangle over a level of a probe. Each level has three vertices of its own.
#include "include/sky_probe.glsl"

layout(location = 0) out vec2 folded;
layout(location = 1) flat out int level;

void main() {
  int corner = gl_VertexID % 3;
  level = gl_VertexID / 3;
  gl_Position = vec4(vec2(corner & 1, corner >> 1) * 4.0 - 1.0, 0.0, 1.0);

  float size = PROBE_SIZE * exp2(-float(level));
  folded = gl_Position.xy * vec2(1.0, -1.0) * size / (size - 1.0);
}
