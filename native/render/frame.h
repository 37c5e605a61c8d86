/* What the passes of one frame share. */
#pragma once

#include "gpu/gpu.h"
#include "render/camera.h"

/* The bindings that shaders/include declares. A material's maps, or the GBuffer, start at 0. */
enum {
  UNIFORMS_FRAME,
  UNIFORMS_MATERIAL,
  UNIFORMS_LIGHTS,
};
enum {
  TABLE_LIGHTS = 8,
  TABLE_CLUSTERS,
  TABLE_TRANSFORMS,
};

typedef struct frame_state {
  const ll_view *view;
  render_camera camera;
  gpu_framebuffer output;
  bool extras; /* something in view writes the GBuffer's third image */
  ll_render_stats stats;
} frame_state;

static inline void frame_draw(frame_state *frame, const gpu_draw_desc *desc) {
  gpu_draw(desc);
  frame->stats.draw_calls++;
}
