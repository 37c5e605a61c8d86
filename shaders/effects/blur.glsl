// Blurs the whole picture.
uniform float radius = 0.01; // @blur @range(0, 0.3) As a share of the picture's height

vec3 prepare(vec2 uv) {
  return scene_color(uv);
}

// The prepared image is soft already, so the smallest radii fade into it.
vec3 effect(vec2 uv) {
  return mix(scene_color(uv), prepared(uv), min(radius * screen_size().y / 2.0, 1.0));
}
