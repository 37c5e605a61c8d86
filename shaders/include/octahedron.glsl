// Directions as points of a square from -1 to 1: an octahedron, seen from above and unfolded.

// Folds the lower half out over the corners of the upper half, or back.
vec2 fold_octahedron(vec2 point, float depth_below) {
  return point + mix(vec2(depth_below), vec2(-depth_below), lessThan(point, vec2(0.0)));
}

// The direction may have any length.
vec2 to_octahedron(vec3 direction) {
  vec3 point = direction / max(dot(abs(direction), vec3(1.0)), 1e-30);
  return fold_octahedron(point.xz, max(-point.y, 0.0));
}

vec3 from_octahedron(vec2 folded) {
  float up = 1.0 - abs(folded.x) - abs(folded.y);
  vec2 level = fold_octahedron(folded, min(up, 0.0));
  return normalize(vec3(level.x, up, level.y));
}
