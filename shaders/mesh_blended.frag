// Lights a blended material on the spot, for a frame that is kept in floats. It needs FORWARD.
#include "include/lights.glsl"
#include "include/mesh_surface.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  float alpha;
  Surface surface = mesh_surface(alpha);
  surface.normal = unit_or_zero(surface.normal);
  alpha = clamp(alpha, 0.0, 1.0);

  vec3 light = vec3(0.0);
#ifdef FORWARD
  light = shade(frame.viewer, surface, mesh_position, gl_FragCoord.xy);
#endif
#ifdef ADDITIVE
  out_color = vec4(light * alpha, 0.0);
#else
  out_color = vec4(light * alpha, alpha);
#endif
}
