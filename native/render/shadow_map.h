/* A depth image cut into square tiles, each of which shows the casters from one viewpoint. As
   everywhere, depth is greater nearer the light, and 0 where there is nothing. */
#pragma once

#include "render/frame.h"

typedef struct shadow_map {
  gpu_image image;
  gpu_framebuffer framebuffer;
  draw_queue queue;
  int32_t width, height;
  bool drawn; /* some tile has casters; until then the image is not touched */
} shadow_map;

void shadow_map_start(shadow_map *self, int32_t width, int32_t height);
/* Draws what the projection sees, and what lies between that and the light. */
ll_status shadow_map_draw(shadow_map *self, frame_state *frame, gpu_rectangle tile,
                          mat4 eye_to_clip, const float *forward);
/* Begins a pass on the whole of it, as that call does before its first caster. */
void shadow_map_begin_pass(shadow_map *self);
/* Until it has been drawn, what it holds is undefined. */
void shadow_map_bind(shadow_map *self, uint32_t binding);
void shadow_map_release(shadow_map *self);

/* Two unit vectors that make a camera's right and up when it looks along `forward`. */
void shadow_axes(const float *forward, vec3 right, vec3 up);
