// Turns a finished picture back into light, none of which is to be tone mapped again.
#include "include/color.glsl"
#include "include/sheet.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  out_color = vec4(srgb_to_linear(texelFetch(source_sheet, ivec2(gl_FragCoord.xy), 0).rgb), 0.0);
}
