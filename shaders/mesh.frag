// Writes a solid material into the GBuffer.
#include "include/gbuffer.glsl"
#include "include/mesh_surface.glsl"

layout(location = 0) out vec4 out_paint;
layout(location = 1) out uint out_shape;
#ifdef EXTRAS
layout(location = 2) out vec4 out_extras;
#endif

void main() {
  float alpha;
  Surface surface = mesh_surface(alpha);
  out_paint = pack_paint(surface);
  out_shape = pack_shape(surface);
#ifdef EXTRAS
  out_extras = pack_extras(surface);
#endif
}
