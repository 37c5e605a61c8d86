// Reading frame images, for the fragment shaders that follow screen.vert. The frame fills only the
// top left corner of one.

layout(location = 0) flat in vec2 frame_size; // in pixels
layout(location = 1) noperspective in vec2 frame_uv;

layout(std140, binding = BINDING_STEP_BLOCK) uniform Step {
  vec2 size; // in use: of the source for a blur, or of the GBuffer for an effect
  float weight;
  vec4 blank; // what a texture gets where nothing is; with alpha 0, it keeps what it has
} this_step;

layout(binding = BINDING_SOURCE) uniform sampler2D source_image;

// Filters around a place, given in the frame image's pixels, staying inside the `used` ones.
vec4 read_image(sampler2D image, vec2 place, vec2 used) {
  return textureLod(image, clamp(place, vec2(0.5), used - 0.5) / vec2(textureSize(image, 0)), 0.0);
}

vec4 read_source(vec2 place) {
  return read_image(source_image, place, frame_size);
}
