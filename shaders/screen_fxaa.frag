// Smooths the edges of the finished picture.
#include "include/fxaa.glsl"
#include "include/sheet.glsl"

layout(location = 0) out vec4 out_color;

float shown_brightness(vec2 place) {
  return dot(read_source(place).rgb, vec3(0.3, 0.55, 0.15));
}

void main() {
  out_color = read_source(antialiased_place(gl_FragCoord.xy));
}
