/* The passes that only a transparent frame has. A light image's alpha is taken, so how much of each
   pixel is covered is kept on a frame image of its own: see shaders/include/coverage.glsl. The
   light is premultiplied by that until it reaches the output. */
#include "render/transparency.h"

#include "render/blur.h"
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/variants.h"

static const shader_family COVERAGE_SHADER = {
    "screen.vert", "screen_coverage.frag", {"BACKDROP", "HALVING", "BLURRED"}};
static const shader_family STRAIGHT_SHADER = {"screen.vert", "screen_straight_alpha.frag", {0}};

enum {
  BACKDROP = 1 << 0,
  HALVING = 1 << 1,
  BLURRED = 1 << 2
};

/* Colour bleeds into blank pixels from about two of this frame image's away. */
static const frame_image SMALLEST = FRAME_IMAGE_HALF + 3;

frame_image other_coverage(const frame_state *frame) {
  return frame->coverage == FRAME_IMAGE_COVERAGE ? FRAME_IMAGE_OTHER_COVERAGE
                                                 : FRAME_IMAGE_COVERAGE;
}

static ll_status cover(frame_state *frame, uint32_t features, gpu_state state) {
  if (variant_use(&COVERAGE_SHADER, features) != LL_OK) {
    return LL_FAILED;
  }
  frame_cover(frame, state);
  return LL_OK;
}

static bool is_transparent(const frame_state *frame) {
  return frame->transparent;
}

/* Starts the coverage with that of the solid things. */
static ll_status draw_coverage(frame_state *frame) {
  frame->coverage = FRAME_IMAGE_COVERAGE;
  gpu_begin_pass(
      &(gpu_pass){.framebuffer = frame_image_framebuffer_with_depth(frame, frame->coverage),
                  .clear_color = true,
                  .color[3] = 1 - glm_clamp_zo(frame->view->clear_transparency)});
  if (frame->view->background == LL_BACKGROUND_NONE) {
    frame_image_bind(BINDING_SOURCE, FRAME_IMAGE_PICTURE);
    if (cover(frame, BACKDROP, (gpu_state){0}) != LL_OK) {
      return LL_FAILED;
    }
  }
  return cover(frame, 0, (gpu_state){.depth_test = GPU_DEPTH_LESS});
}

const render_pass coverage_pass = {
    .name = "coverage", .wanted = is_transparent, .draw = draw_coverage};

ll_status coverage_halve(frame_state *frame) {
  gpu_begin_pass(&(gpu_pass){.framebuffer = frame_image_framebuffer(frame, FRAME_IMAGE_HALF)});
  frame_image_bind(BINDING_COVERAGE, frame->coverage);
  return cover(frame, HALVING, (gpu_state){0});
}

ll_status coverage_take_blurred(frame_state *frame, float weight) {
  frame_image_bind(BINDING_COVERAGE, frame->coverage);
  frame_image_bind(BINDING_SOURCE, FRAME_IMAGE_HALF);
  frame->coverage = other_coverage(frame);
  gpu_begin_pass(&(gpu_pass){.framebuffer = frame_image_framebuffer(frame, frame->coverage)});
  step_set((step_uniforms){.weight = weight});
  return cover(frame, BLURRED, (gpu_state){0});
}

ll_status straight_alpha_draw(frame_state *frame) {
  for (frame_image onto = FRAME_IMAGE_HALF; onto <= SMALLEST; onto++) {
    if (blur_step(frame, onto == FRAME_IMAGE_HALF ? frame->image : onto - 1, onto, 1) != LL_OK) {
      return LL_FAILED;
    }
  }
  if (variant_use(&STRAIGHT_SHADER, 0) != LL_OK) {
    return LL_FAILED;
  }
  const float *clear = frame->view->clear_color;
  bool overlay = frame->view->background == LL_BACKGROUND_NONE;
  gpu_framebuffer smallest = frame_image_framebuffer(frame, SMALLEST);
  step_set((step_uniforms){.size = {smallest.width, smallest.height},
                           .blank = {clear[0], clear[1], clear[2], !overlay}});
  gpu_begin_pass(&(gpu_pass){.framebuffer = frame->output});
  gpu_set_viewport(frame->area);
  frame_image_bind(BINDING_SOURCE, frame->image);
  frame_image_bind(BINDING_PREPARED, FRAME_IMAGE_HALF);
  frame_image_bind(BINDING_COVERAGE, SMALLEST);
  frame_cover(frame, (gpu_state){0});
  return LL_OK;
}
