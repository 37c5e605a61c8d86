/* Times passes by waiting for each: software renderers' timer queries mean nothing. */
#include "render/timing.h"

enum {
  MOST_PASSES = 256
};

static ll_pass_time passes[MOST_PASSES];
static uint32_t count;
static bool timing;

/* When the pass under way began. */
static double began;
static uint32_t draw_calls_before;

void timing_begin(const frame_state *frame) {
  if (timing) {
    gpu_finish();
    began = ll_clock();
    draw_calls_before = frame->stats.draw_calls;
  }
}

void timing_end_pass(const frame_state *frame, const char *name) {
  if (!timing) {
    return;
  }
  gpu_finish();
  double now = ll_clock();
  passes[count++] = (ll_pass_time){.name = name,
                                   .start = began,
                                   .seconds = now - began,
                                   .draw_calls = frame->stats.draw_calls - draw_calls_before};
  began = now;
  draw_calls_before = frame->stats.draw_calls;
  timing = count < MOST_PASSES;
}

void ll_render_start_timing(void) {
  timing = true;
  count = 0;
}

const ll_pass_time *ll_render_stop_timing(uint32_t *timed) {
  timing = false;
  *timed = count;
  return passes;
}
