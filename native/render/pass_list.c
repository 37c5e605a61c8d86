/* Running the list of passes. */
#include "render/passes.h"

#include "render/timing.h"

#define ADDRESS(name) &(name),
static const render_pass *const PASSES[] = {RENDER_PASSES(ADDRESS) NULL};

ll_status passes_run(frame_state *frame) {
  for (const render_pass *const *each = PASSES; *each; each++) {
    const render_pass *pass = *each;
    if (pass->wanted && !pass->wanted(frame)) {
      continue;
    }
    ll_status status = (frame->warming_up && pass->warm_up ? pass->warm_up : pass->draw)(frame);
    if (!frame->warming_up) {
      timing_end_pass(frame, pass->name);
    }
    if (status != LL_OK) {
      return status;
    }
  }
  return LL_OK;
}

void passes_release(void) {
  for (const render_pass *const *each = PASSES; *each; each++) {
    if ((*each)->release) {
      (*each)->release();
    }
  }
}
