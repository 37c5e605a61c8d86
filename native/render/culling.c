/* Frustum culling, in the compiler's portable vectors: SSE on x86-64, NEON on arm64. */
#include "render/culling.h"

#include <string.h>

enum {
  LANES = 4
};
_Static_assert(DRAW_LIST_LANES % LANES == 0, "the last step must stay inside the list");

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t masks __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint8_t bytes __attribute__((vector_size(LANES)));

static floats load(const float *values) {
  floats loaded;
  memcpy(&loaded, values, sizeof loaded);
  return loaded;
}

void cull_draws(const draw_list *draws, const vec4 planes[FRUSTUM_PLANES], uint8_t *visible) {
  floats spread[FRUSTUM_PLANES][4];
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    for (int term = 0; term < 4; term++) {
      spread[plane][term] = (floats){0} + planes[plane][term];
    }
  }

  /* A copy, which the stores below cannot alias. */
  const draw_list list = *draws;
  for (uint32_t first = 0; first < list.count; first += LANES) {
    floats x = load(list.x + first);
    floats y = load(list.y + first);
    floats z = load(list.z + first);
    floats limit = -load(list.radius + first);

    masks inside = (masks){0} + 1;
#pragma GCC unroll 6
    for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
      const floats *terms = spread[plane];
      inside &= (x * terms[0] + y * terms[1]) + (z * terms[2] + terms[3]) >= limit;
    }
    bytes flags = __builtin_convertvector(inside, bytes);
    memcpy(visible + first, &flags, sizeof flags);
  }
}

bool sphere_in_frustum(const vec4 planes[FRUSTUM_PLANES], const float *center, float radius) {
  bool inside = true;
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    inside &= glm_vec3_dot((float *)planes[plane], (float *)center) + planes[plane][3] >= -radius;
  }
  return inside;
}
