/* From a lit frame to the picture: tone mapping if that is still to do, and anti-aliasing. */
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/variants.h"

static const shader_family TONE_MAP_SHADER = {"screen.vert", "screen_tone_map.frag", {0}};
static const shader_family FXAA_SHADER = {"screen.vert", "screen_fxaa.frag", {0}};

static ll_status redraw(frame_state *frame, const shader_family *shader, sheet onto) {
  if (variant_use(shader, 0) != LL_OK) {
    return LL_FAILED;
  }
  gpu_begin_pass(&(gpu_pass){.framebuffer = sheet_framebuffer(frame, onto)});
  sheet_bind(IMAGE_SOURCE, frame->sheet);
  frame_cover(frame, (gpu_state){0});
  frame->sheet = onto;
  return LL_OK;
}

ll_status finishing_pass(frame_state *frame) {
  if (frame->sheet == SHEET_LIGHT && redraw(frame, &TONE_MAP_SHADER, SHEET_PICTURE) != LL_OK) {
    return LL_FAILED;
  }
  return frame->view->antialiasing ? redraw(frame, &FXAA_SHADER, SHEET_OTHER_PICTURE) : LL_OK;
}
