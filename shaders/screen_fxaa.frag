// Smooths the edges of the finished picture.
#include "include/fxaa.glsl"
#include "include/sheet.glsl"

layout(location = 0) out vec4 out_color;

vec3 shown_color(vec2 place) {
  return read_source(place).rgb;
}

void main() {
  out_color = read_source(antialiased_place(gl_FragCoord.xy));
}
