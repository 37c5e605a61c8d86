// Brightens or darkens.
uniform float stops = 0.0; // @range(-16, 16) Each doubles the light

vec3 effect(vec2 uv) {
  return scene_color(uv) * exp2(stops);
}
