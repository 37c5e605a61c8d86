// Rippled sand, with the rut that the boulders have worn.
uniform float rut_radius = 8.5;           // @range(0, 50) In metres
uniform vec3 rut = vec3(0.9, 0.72, 0.44); // @color

void fragment(inout Fragment f) {
  vec2 place = f.position.xz;
  float ripple = sin(1.6 * place.y + 0.7 * place.x + 1.3 * sin(0.6 * place.x));
  f.color *= 1.0 - 0.09 * smoothstep(0.0, fwidth(ripple) + 1e-4, ripple - 0.3);

  float away = abs(length(place) - rut_radius);
  f.color = mix(rut, f.color, smoothstep(0.0, fwidth(away) + 1e-4, away - 0.9));
}
