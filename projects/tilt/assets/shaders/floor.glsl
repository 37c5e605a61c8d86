// Broad diagonal stripes, which stay level while the board leans.

void fragment(inout Fragment f) {
  float stripe = abs(fract((f.position.x + f.position.z) / 7.0) - 0.5);
  f.color *= 0.86 + 0.14 * smoothstep(0.245, 0.255, stripe);
}
