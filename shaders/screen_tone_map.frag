// Turns a frame that was kept in floats into the picture.
#include "include/color.glsl"
#include "include/sheet.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  out_color = to_picture(min(texelFetch(source_sheet, ivec2(gl_FragCoord.xy), 0), BRIGHTEST));
}
