// From light to what a display shows.

float max_component(vec3 value) {
  return max(value.r, max(value.g, value.b));
}

vec3 linear_to_srgb(vec3 color) {
  vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
  return mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

// Leaves colours alone up to the knee, so that paint looks as it was picked. Above it the brightest
// channel eases towards 1 with the hue kept, and only what is far too bright bleaches to white.
// This is the shoulder of Khronos's PBR Neutral curve, without its toe.
vec3 tone_map(vec3 light) {
  const float KNEE = 0.8;
  const float HEADROOM = 1.0 - KNEE;
  const float BLEACHING = 0.15;

  float peak = max(max_component(light), KNEE);
  float shown = 1.0 - HEADROOM * HEADROOM / (peak - KNEE + HEADROOM);
  float white = BLEACHING * (peak - shown);
  return (light + white * peak) * (shown / (peak * (1.0 + white)));
}
