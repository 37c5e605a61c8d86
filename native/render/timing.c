/* Times passes by waiting for each, or by the GPU's clock, which a software renderer lacks. */
#include "render/timing.h"

enum {
  MOST_PASSES = GPU_MAX_STAMPS / 2 /* pass n lies between stamps 2n and 2n + 1 */
};

static ll_pass_time passes[MOST_PASSES];
static uint32_t count;
static bool timing, stamping;

/* When the pass under way began. */
static double began;
static uint32_t draw_calls_before;

static double mark(uint32_t stamp) {
  if (stamping) {
    gpu_stamp(stamp);
    return 0;
  }
  gpu_finish();
  return ll_clock();
}

void timing_begin(const frame_state *frame) {
  if (timing) {
    began = mark(2 * count);
    draw_calls_before = frame->stats.draw_calls;
  }
}

void timing_end_pass(const frame_state *frame, const char *name) {
  if (!timing) {
    return;
  }
  double now = mark(2 * count + 1);
  passes[count++] = (ll_pass_time){.name = name,
                                   .start = began,
                                   .seconds = now - began,
                                   .draw_calls = frame->stats.draw_calls - draw_calls_before};
  timing = count < MOST_PASSES;
  timing_begin(frame);
}

void ll_render_start_timing(bool on_gpu) {
  timing = true;
  stamping = on_gpu;
  count = 0;
}

const ll_pass_time *ll_render_stop_timing(uint32_t *timed) {
  for (uint32_t pass = 0; stamping && pass < count; pass++) {
    passes[pass].seconds = gpu_seconds_between(2 * pass, 2 * pass + 1);
  }
  timing = stamping = false;
  *timed = count;
  return passes;
}
