// Faint squares on top, and another colour down the sides and the walls of the holes.

uniform vec2 squares = vec2(9, 13);
uniform vec3 walls = vec3(0.75, 0.4, 0.25); // @color

void fragment(inout Fragment f) {
  vec2 square = floor((f.uv + 0.5) * squares);
  f.color = f.normal.y < 0.6 ? walls : f.color * (1.0 - 0.07 * mod(square.x + square.y, 2.0));
}
