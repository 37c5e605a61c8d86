// Mown squares inside the arena, and patchy grass outside it.
#include "lluna/noise.glsl"

uniform vec2 size = vec2(32, 24);            // Of the mown part, in metres
uniform vec3 mown = vec3(0.62, 0.87, 0.38);  // @color
uniform vec3 rough = vec3(0.42, 0.74, 0.36); // @color

void fragment(inout Fragment f) {
  vec2 place = f.position.xz;
  vec2 wave = abs(fract(place / 4.0 + 0.25) - 0.5) * 2.0 - 0.5;
  vec2 side = clamp(wave / max(0.25 * fwidth(place), 1e-5), -1.0, 1.0);
  if (all(lessThan(abs(place), size / 2.0))) {
    f.color = mown * (0.93 + 0.07 * side.x * side.y);
  } else {
    f.color = rough * (0.86 + 0.14 * smoothstep(0.49, 0.51, value_noise(f.position * 0.25)));
  }
}
