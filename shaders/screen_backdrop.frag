// Turns a finished picture back into light, none of which is to be tone mapped again. Variant:
// TRANSPARENT.
#include "include/color.glsl"
#include "include/frame_image.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  vec4 picture = texelFetch(source_image, ivec2(gl_FragCoord.xy), 0);
  out_color = vec4(srgb_to_linear(picture.rgb), 0.0);
#ifdef TRANSPARENT
  out_color *= picture.a;
#endif
}
