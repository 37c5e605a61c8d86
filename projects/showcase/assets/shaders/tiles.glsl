// A chequered floor that stays calm in the distance, inside a plain rim.
uniform float size = 1.0;      // @range(0.01, 100) Of a tile, in metres
uniform float contrast = 0.12; // @range(0, 1)
uniform float radius = 6.6;    // @range(0, 100) Where the rim starts
uniform vec2 center = vec2(0, 0);
uniform vec3 rim = vec3(0.6, 0.48, 0.95); // @color

void fragment(inout Fragment f) {
  vec2 place = f.position.xz / size;
  vec2 wave = abs(fract(place / 2.0) - 0.5) * 2.0 - 0.5;
  vec2 side = clamp(wave / max(0.5 * fwidth(place), 1e-5), -1.0, 1.0);
  f.color *= 1.0 - contrast * (0.5 + 0.5 * side.x * side.y);

  float past = length(f.position.xz - center) - radius;
  f.color = mix(f.color, rim, clamp(0.5 + past / max(fwidth(past), 1e-5), 0.0, 1.0));
}
