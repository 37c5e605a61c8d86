// How much of each pixel of a transparent frame is covered. The image has that in alpha, but for
// additive light, which is in rgb: a texture can only show it by covering as much as it is bright.

layout(binding = BINDING_COVERAGE) uniform sampler2D coverage_image;

// Around a place, in pixels. Needs frame_image.glsl and color.glsl.
float read_coverage(vec2 place) {
  vec4 found = clamp(read_image(coverage_image, place, frame_size), 0.0, 1.0);
  return mix(max_component(found.rgb), 1.0, found.a);
}

// Undoes premultiplying.
vec4 per_coverage(vec4 premultiplied, float coverage) {
  return premultiplied / max(coverage, 1e-4);
}
