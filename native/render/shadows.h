/* The shadows of the sun and of lamps. Each call draws a shadow map and, if anything cast a shadow
   in it, sets the frame's lighting bits. shaders/include/shadows.glsl reads both. */
#pragma once

#include "render/frame.h"

/* CascadeSetup in shaders/include/light_setup.glsl. A cascade is a cube that faces the sun. */
typedef struct cascade_setup {
  float axes[3][4];                  /* right, up and towards the sun */
  float centers[3][LL_MAX_CASCADES]; /* in eye space, along each of those */
  float scales[LL_MAX_CASCADES];     /* 1 / half the side */
  float resolution, count, unused[2];
} cascade_setup;

ll_status sun_shadows_draw(frame_state *frame, const light *sun, cascade_setup *setup);
/* For a warm-up ahead, as is the like of it for lamps: has the map made that will be drawn. */
void sun_shadows_reserve(const ll_light_desc *sun, int32_t quality);
void sun_shadows_bind(void);
void sun_shadows_release(void);

/* A point or spot light that is in view and wants shadows. */
typedef struct shadowed_lamp {
  const light *source;
  uint32_t number;                /* the caller's own */
  float distance;                 /* from the camera */
  int32_t first_tile, tile_count; /* set by the call; 0 tiles for a lamp that found no room */
} shadowed_lamp;

/* How a lamp sees one tile. */
typedef struct lamp_tile {
  float right[3], center_x; /* the axes are scaled so that they give pixels at a depth of 1 */
  float down[3], center_y;
  float forward[3], pixel_size; /* in metres, at a depth of 1 */
} lamp_tile;

enum {
  MAX_LAMP_TILES = 64,
  CUBE_FACES = 6
};

/* Sorts the lamps, nearest first, and gives them tiles while those last. */
ll_status lamp_shadows_draw(frame_state *frame, shadowed_lamp *lamps, size_t count,
                            lamp_tile tiles[MAX_LAMP_TILES]);
void lamp_shadows_reserve(const light_list *lights);
void lamp_shadows_bind(void);
void lamp_shadows_release(void);
