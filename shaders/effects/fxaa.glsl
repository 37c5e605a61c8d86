// Anti-aliasing at a chosen place in the stack.
#include "include/fxaa_effect.glsl"

vec3 effect(vec2 uv) {
  return scene_color(antialiased_place(gl_FragCoord.xy) / screen_size());
}
