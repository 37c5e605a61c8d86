/* Puts the finished picture in its area of the target or window. */
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/transparency.h"
#include "render/variants.h"

/* llvmpipe would compile for a copy that stretches too, but only on this thread, and every time. */
static const shader_family STRETCH_SHADER = {"screen.vert", "screen_stretch.frag", {0}};

static ll_status draw_output(frame_state *frame) {
  if (frame->transparent) {
    return straight_alpha_draw(frame);
  }
  if (frame->width == frame->area.width && frame->height == frame->area.height) {
    gpu_framebuffer picture = frame_image_framebuffer(frame, frame->image);
    gpu_framebuffer_copy_area(&picture, (gpu_rectangle){0, 0, picture.width, picture.height},
                              &frame->output, frame->area);
    return LL_OK;
  }

  if (variant_use(&STRETCH_SHADER, 0) != LL_OK) {
    return LL_FAILED;
  }
  gpu_begin_pass(&(gpu_pass){.framebuffer = frame->output});
  gpu_set_viewport(frame->area);
  frame_image_bind(BINDING_SOURCE, frame->image);
  frame_cover(frame, (gpu_state){0});
  return LL_OK;
}

const render_pass output_pass = {.name = "output", .draw = draw_output};
