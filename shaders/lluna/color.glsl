// Colour conversions. Public: see docs/shaders.md.

vec3 linear_to_srgb(vec3 color) {
  vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
  return mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

vec3 srgb_to_linear(vec3 color) {
  vec3 curve = pow((color + 0.055) / 1.055, vec3(2.4));
  return mix(curve, color / 12.92, lessThan(color, vec3(0.04045)));
}

float luminance(vec3 color) {
  return dot(color, vec3(0.2126, 0.7152, 0.0722));
}
