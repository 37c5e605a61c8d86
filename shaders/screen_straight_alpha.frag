// Writes a premultiplied picture into a texture, whose colours are not. Blank pixels take the
// colour of what is near, or filtering would draw a fringe round it.
#include "include/frame_image.glsl"

layout(binding = BINDING_PREPARED) uniform sampler2D half_image;
layout(binding = BINDING_COVERAGE) uniform sampler2D smallest_image; // of the Step's size

layout(location = 0) out vec4 out_color;

// How much what is far counts beside what is near.
const float FAR_WEIGHT = 0.01;

// Under this alpha a pixel starts to count as blank.
const float FAINT = 0.05;

void main() {
  vec4 own = read_source(frame_uv * frame_size);
  vec2 half_size = ceil(frame_size / 2.0);
  vec4 around = read_image(half_image, frame_uv * half_size, half_size) +
                read_image(smallest_image, frame_uv * this_step.size, this_step.size) * FAR_WEIGHT;
  vec4 shown = own + around * max(1.0 - own.a / FAINT, 0.0);

  bool blank = shown.a < 1e-6;
  if (blank && this_step.blank.a == 0.0) {
    discard;
  }
  out_color = vec4(blank ? this_step.blank.rgb : shown.rgb / shown.a, own.a);
}
