/* Puts the finished picture in its area of the target or window. */
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/transparency.h"

static ll_status draw_output(frame_state *frame) {
  if (frame->transparent) {
    return straight_alpha_draw(frame);
  }
  gpu_framebuffer picture = frame_image_framebuffer(frame, frame->image);
  /* When it is stretched, the filter would reach past the frame's corner of the image. */
  int32_t width = picture.width - (picture.width < frame->area.width && picture.width > 1);
  int32_t height = picture.height - (picture.height < frame->area.height && picture.height > 1);
  gpu_framebuffer_copy_area(&picture, (gpu_rectangle){0, 0, width, height}, &frame->output,
                            frame->area);
  return LL_OK;
}

const render_pass output_pass = {.name = "output", .draw = draw_output};
