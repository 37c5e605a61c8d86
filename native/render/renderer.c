/* Draws a frame. */
#include "render/renderer.h"

#include "base/error.h"
#include "gpu/gpu.h"

ll_status render_frame(const draw_list *draws, const light_list *lights, const ll_view *view,
                       ll_target target) {
  (void)draws, (void)lights, (void)view, (void)target;
  return fail(LL_FAILED, "this build has no renderer");
}

void ll_render_finish(void) {
  gpu_finish();
}
