// Darkens the corners.
uniform float amount = 0.5;          // @range(0, 1) How much of the colour the corners take
uniform float start = 0.4;           // @range(0, 0.99) Where it begins; the corners are at 1
uniform vec3 color = vec3(0, 0, 0);  // @color

vec3 effect(vec2 uv) {
  float reach = length(uv - 0.5) * sqrt(2.0);
  return mix(scene_color(uv), color, amount * smoothstep(start, 1.0, reach));
}
