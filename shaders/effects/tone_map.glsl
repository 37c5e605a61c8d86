// Takes the place of the usual tone mapping, with a curve that has a toe as film has.
#include "lluna/color.glsl"

uniform float contrast = 1.4;   // @range(0.5, 4)
uniform float white = 4.0;      // @range(1, 100) The light that shows as full white
uniform float saturation = 1.0; // @range(0, 4)

const float MIDDLE_GREY = 0.18;

// a x / (x + b) of the light raised to the contrast, through middle grey and white.
vec3 effect(vec2 uv) {
  vec3 light = scene_color(uv);
  light = max(mix(vec3(luminance(light)), light, saturation), 0.0);

  float low = pow(MIDDLE_GREY, contrast);
  float high = pow(white, contrast);
  vec3 raised = pow(clamp(light, 1e-8, white), vec3(contrast));
  vec3 rising = MIDDLE_GREY * (high - low) * raised;
  tone_mapped = true;
  return rising / (rising + (1.0 - MIDDLE_GREY) * low * (high - raised));
}
