// Plain colour by default; with IMAGE a picture; with IMAGE_PART the part of one that `shape`
// bounds; with SHAPES rounded boxes and glyphs, which if MOVED do not line up with the pixels.

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 local; // from a box's centre, or in the image or the glyph atlas
layout(location = 2) flat in vec4 shape; // half the width and height, the radius, the border
layout(location = 3) flat in float softness; // how wide the edge is; 0 for none, below for a glyph

layout(binding = BINDING_SOURCE) uniform sampler2D image;

layout(location = 0) out vec4 result;

float box_coverage() {
  vec2 corner = abs(local) - shape.xy + shape.z;
  float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
  float coverage = clamp(0.5 - outside / softness, 0.0, 1.0);
  float hole = shape.w > 0.0 ? clamp(0.5 - outside - shape.w, 0.0, 1.0) : 0.0;
  return softness > 1.0 ? smoothstep(0.0, 1.0, coverage) : coverage - hole;
}

// Blending in sRGB thins light text, so that gets a little more weight.
float glyph_coverage() {
#ifdef MOVED
  float coverage = textureLod(image, local / textureSize(image, 0), 0.0).a;
#else
  float coverage = texelFetch(image, ivec2(local), 0).a;
#endif
  return coverage + 0.4 * color.g * coverage * (1.0 - coverage);
}

void main() {
  result = color;
#if defined(IMAGE)
  result *= texture(image, local);
#elif defined(IMAGE_PART)
  result *= texture(image, clamp(local, shape.xy, shape.zw));
#elif defined(SHAPES)
  if (softness > 0.0) {
    result.a *= box_coverage();
  } else if (softness < 0.0) {
    result.a *= glyph_coverage();
  }
#endif
}
