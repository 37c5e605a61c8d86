// White segments over the renderer's tint, like a beach ball's, so that its spin shows.

void fragment(inout Fragment f) {
  bool white = fract(f.uv.x * 3.0) < 0.4 && abs(f.uv.y - 0.5) < 0.4;
  f.color = white ? vec3(0.95) : f.color;
}
