// Smooths the edges of the finished picture. If that is TRANSPARENT, what is clear counts as darker
// than black, so that every silhouette is an edge.
#include "include/fxaa.glsl"
#include "include/frame_image.glsl"

layout(location = 0) out vec4 out_color;

vec3 shown_color(vec2 place) {
  vec4 picture = read_source(place);
#ifdef TRANSPARENT
  picture.rgb -= 0.5 * (1.0 - picture.a);
#endif
  return picture.rgb;
}

void main() {
  out_color = read_source(antialiased_place(gl_FragCoord.xy));
}
