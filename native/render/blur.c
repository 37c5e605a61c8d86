/* The blur that effects and transparent frames use. */
#include "render/blur.h"

#include "render/gbuffer.h"
#include "render/variants.h"

enum {
  WIDENING = 1 << 0
};

/* The most of each wider level of a glow that goes into the one above. */
static const float GLOW_SPREAD = 0.7F;

static const shader_family BLUR_SHADER = {"screen.vert", "screen_blur.frag", {"WIDENING"}};

ll_status blur_step(frame_state *frame, frame_image from, frame_image onto, float weight) {
  bool widening = onto < from;
  if (variant_use(&BLUR_SHADER, widening ? WIDENING : 0) != LL_OK) {
    return LL_FAILED;
  }
  gpu_framebuffer source = frame_image_framebuffer(frame, from);
  step_set((step_uniforms){.size = {source.width, source.height}, .weight = weight});
  frame_image_draw(frame, from, onto, weight < 1 ? GPU_BLEND_PREMULTIPLIED : GPU_BLEND_NONE);
  return LL_OK;
}

/* Halves FRAME_IMAGE_HALF again and again, then mixes each level back into the one above. */
ll_status blur(frame_state *frame, const ll_effect *effect) {
  float levels = fminf(log2f(fmaxf(effect->blur * frame->height / 2, 1)),
                       FRAME_IMAGE_COUNT - FRAME_IMAGE_HALF - 1);
  int32_t count = ceilf(levels);
  ll_status status = LL_OK;
  for (int32_t level = 0; level < count && status == LL_OK; level++) {
    status = blur_step(frame, FRAME_IMAGE_HALF + level, FRAME_IMAGE_HALF + level + 1, 1);
  }
  for (int32_t level = count - 1; level >= 0 && status == LL_OK; level--) {
    float weight = fminf(levels - level, 1) * (effect->glows ? GLOW_SPREAD : 1);
    status = blur_step(frame, FRAME_IMAGE_HALF + level + 1, FRAME_IMAGE_HALF + level, weight);
  }
  return status;
}
