/* The flat lists that a frame is drawn from. A scene keeps them current; the renderer only reads
   them, and knows nothing of objects. */
#pragma once

#include "lluna.h"
#include "render/scratch.h"

/* The top three rows of a local-to-world matrix. */
typedef struct draw_transform {
  float rows[3][4];
} draw_transform;

/* A texel of shaders/include/feed.glsl's table. The first ones are a head for each entry. */
typedef union feed_texel {
  float numbers[4];
  struct {
    float start;  /* of the entry's own texels; 0 if it has none */
    float copies; /* particles or segments to draw */
    float extra[2];
  };
} feed_texel;

/* Parallel arrays, one entry for each drawn mesh. The capacity is a multiple of DRAW_LIST_LANES,
   so SIMD code may read (and must ignore) entries past the count. */
typedef struct draw_list {
  uint32_t count, capacity;
  float *x, *y, *z, *radius; /* world bounding spheres */
  draw_transform *transforms;
  ll_renderer_desc *descs;
  SCRATCH(feed_texel) feeds; /* bones, particles and points; empty if there are none */

  /* Unique across all lists, so equal numbers mean equal contents. */
  uint64_t descs_revision;      /* changes when entries come, go or get another desc */
  uint64_t transforms_revision; /* changes with that, and when any moves */
  uint64_t feeds_revision;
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
