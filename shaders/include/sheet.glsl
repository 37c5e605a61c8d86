// Reading sheets, for the fragment shaders that follow screen.vert. The frame fills only the top
// left corner of one.

layout(location = 0) flat in vec2 frame_size; // in pixels

layout(binding = 5) uniform sampler2D source_sheet;

// Filters around a place, given in the sheet's pixels, staying inside the `used` ones.
vec4 read_sheet(sampler2D sheet, vec2 place, vec2 used) {
  return textureLod(sheet, clamp(place, vec2(0.5), used - 0.5) / vec2(textureSize(sheet, 0)), 0.0);
}

vec4 read_source(vec2 place) {
  return read_sheet(source_sheet, place, frame_size);
}
