// Writes which entry of the draw list is nearest, plus one, as four bytes.
#include "include/mesh_surface.glsl"

#ifdef OBJECT_IDS
layout(location = 5) flat in uint mesh_entry;
#else
const uint mesh_entry = 0u;
#endif

layout(location = 0) out vec4 out_id;

const float INVISIBLE = 0.02;

void main() {
  float alpha;
  mesh_surface(alpha);
#ifdef BLENDED
  if (alpha < INVISIBLE) {
    discard;
  }
#endif
  out_id = unpackUnorm4x8(mesh_entry + 1u);
}
