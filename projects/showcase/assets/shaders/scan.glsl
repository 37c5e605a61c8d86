// Glowing bands that climb a surface.
uniform vec3 glow = vec3(0.2, 0.9, 1); // @color
uniform float speed = 0.5;             // @range(0, 10) Bands a second

void fragment(inout Fragment f) {
  float band = abs(fract(f.position.y * 3.0 - time() * speed) - 0.5);
  f.emission = 2.5 * glow * (1.0 - smoothstep(0.04, 0.12, band));
}
