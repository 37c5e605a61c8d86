// Fits a picture to an area of another size.
#include "include/frame_image.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  out_color = read_source(frame_uv * frame_size);
}
