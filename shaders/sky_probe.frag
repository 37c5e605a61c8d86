// Blurs a panorama by the GGX lobe of one roughness, seen head on. At a roughness of 1 that is the
// cosine lobe, so the last level also gives diffuse light.
#include "include/color.glsl"
#include "include/sky_probe.glsl"

layout(location = 0) in vec2 folded;
layout(location = 1) flat in int level;

layout(binding = BINDING_SOURCE) uniform sampler2D panorama;

layout(location = 0) out vec4 out_color;

const float GOLDEN_ANGLE = 2.39996323;

// A sample that stands for a solid angle reads the mipmap whose texels are about that large.
vec3 panorama_around(vec3 direction, float solid_angle) {
  ivec2 size = textureSize(panorama, 0);
  float mipmap = max(0.5 * log2(solid_angle * float(size.x * size.y) / (2.0 * PI * PI)), 0.0);
  vec2 place = panorama_place(direction, max(size >> int(ceil(mipmap)), 1));
  return min(textureLod(panorama, place, mipmap).rgb, BRIGHTEST);
}

void main() {
  vec3 normal = from_octahedron(clamp(folded, -1.0, 1.0));
  if (level == 0) {
    out_color = vec4(panorama_around(normal, 4.0 * PI / (PROBE_SIZE * PROBE_SIZE)), 1.0);
    return;
  }

  vec3 aside = normalize(cross(normal, abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  mat3 basis = mat3(aside, cross(normal, aside), normal);
  float alpha_squared = pow(float(level) / LAST_PROBE_LEVEL, 4.0);
  int count = 32 << level;

  vec4 sum = vec4(0.0);
  for (int index = 0; index < count; index++) {
    float share = (float(index) + 0.5) / float(count);
    float cosine_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
    float turn = GOLDEN_ANGLE * float(index);
    vec2 lean = sqrt(1.0 - cosine_squared) * vec2(cos(turn), sin(turn));
    vec3 halfway = vec3(lean, sqrt(cosine_squared));
    vec3 to_light = reflect(vec3(0.0, 0.0, -1.0), halfway);

    float spread = mix(1.0, alpha_squared, cosine_squared);
    float density = alpha_squared / (4.0 * PI * spread * spread);
    vec3 light = panorama_around(basis * to_light, 2.0 / (density * float(count)));
    sum += vec4(light, 1.0) * max(to_light.z, 0.0);
  }
  out_color = sum / sum.a;
}
