// One step of a blur: to half the size or, with WIDENING, to twice the size.
#include "include/frame_image.glsl"

layout(location = 0) out vec4 out_color;

void main() {
#ifdef WIDENING
  const float REACH = 0.6;
#else
  const float REACH = 0.75;
#endif
  vec2 size = this_step.size;
  vec4 around = (frame_uv * size).xyxy + vec4(-REACH, -REACH, REACH, REACH);
  vec4 sum =
      read_image(source_image, around.xy, size) + read_image(source_image, around.zy, size) +
      read_image(source_image, around.xw, size) + read_image(source_image, around.zw, size);
#ifdef WIDENING
  out_color = vec4(sum.rgb / 4.0, 1.0) * this_step.weight;
#else
  out_color = sum / 4.0;
#endif
}
