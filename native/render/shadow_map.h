/* A depth image cut into square tiles, each of which shows the casters from one viewpoint. As
   everywhere, depth is greater nearer the light, and 0 where there is nothing. */
#pragma once

#include "gpu/tasks.h"
#include "render/frame.h"

/* An image that a task makes before it is needed. */
typedef struct spare_image {
  gpu_task task;
  int32_t width, height;
  gpu_image image;
} spare_image;

typedef struct shadow_map {
  spare_image spare;
  gpu_image image;
  gpu_framebuffer framebuffer;
  draw_queue queue;
  int32_t width, height;
  bool drawn; /* some tile has casters; until then the image is not touched */
} shadow_map;

/* Has a task make its next image, since llvmpipe takes several frames' time over one. */
void shadow_map_reserve(shadow_map *self, int32_t width, int32_t height);
void shadow_map_start(shadow_map *self, int32_t width, int32_t height);
/* Draws what the projection sees, and what lies between that and the light. */
ll_status shadow_map_draw(shadow_map *self, frame_state *frame, gpu_rectangle tile,
                          mat4 eye_to_clip, const float *forward);
/* Until it has been drawn, what it holds is undefined. */
void shadow_map_bind(shadow_map *self, uint32_t binding);
void shadow_map_release(shadow_map *self);

/* Two unit vectors that make a camera's right and up when it looks along `forward`. */
void shadow_axes(const float *forward, vec3 right, vec3 up);
