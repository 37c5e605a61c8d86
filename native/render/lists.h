/* The flat lists that a frame is drawn from. A scene keeps them current; the renderer only reads
   them, and knows nothing of objects. */
#pragma once

#include "lluna.h"

/* The top three rows of a local-to-world matrix. */
typedef struct draw_transform {
  float rows[3][4];
} draw_transform;

/* Parallel arrays, one entry for each drawn mesh. The capacity is a multiple of DRAW_LIST_LANES,
   so SIMD code may read (and must ignore) entries past the count. */
typedef struct draw_list {
  uint32_t count, capacity;
  float *x, *y, *z, *radius; /* world bounding spheres */
  draw_transform *transforms;
  ll_renderer_desc *descs;

  /* Unique across all lists, so equal numbers mean equal contents. */
  uint64_t descs_revision;      /* changes when entries come, go or get another desc */
  uint64_t transforms_revision; /* changes with that, and when any moves */
} draw_list;

enum {
  DRAW_LIST_LANES = 8
};

typedef struct light {
  ll_light_desc desc;
  float position[3];
  float direction[3]; /* unit; the way the light travels */
} light;

typedef struct light_list {
  uint32_t count, capacity;
  light *lights;
} light_list;
