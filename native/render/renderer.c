/* Draws a frame, pass by pass. */
#include "render/renderer.h"

#include "platform/window.h"
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/variants.h"
#include "resource/target.h"

static bool started;
static draw_queue queue;
static ll_render_stats last_stats;

static void stop(void) {
  line_pass_release();
  lights_release();
  mesh_passes_release();
  gbuffer_release();
  queue_release(&queue);
  batches_release();
  variants_release();
  started = false;
}

static bool run_passes(frame_state *frame, const light_list *lights) {
  const render_camera *camera = &frame->camera;
  frame->batches = batches_of(frame->draws);
  queue_fill(&queue, frame->draws, frame->batches,
             &(queue_viewpoint){.planes = camera->planes,
                                .position = camera->position,
                                .forward = camera->forward,
                                .hidden_layers = frame->view->hidden_layers});
  frame->queue = &queue;
  frame->stats.objects = queue.object_count;

  /* Light stays in floats only if a later pass adds to it. Otherwise it is tone mapped at once. */
  frame->stats.hdr = queue.blended.count > 0;
  frame->sheet = frame->stats.hdr ? SHEET_LIGHT : SHEET_PICTURE;

  if (lights_prepare(frame, lights) != LL_OK) {
    return false;
  }
  frame_set_uniforms(frame, camera->eye_to_clip);
  return geometry_pass(frame) == LL_OK && lighting_pass(frame) == LL_OK &&
         blended_pass(frame) == LL_OK && finishing_pass(frame) == LL_OK &&
         line_pass(frame) == LL_OK;
}

ll_status render_frame(const draw_list *draws, const light_list *lights, const ll_view *view,
                       ll_target target) {
  if (!view) {
    return fail(LL_INVALID, "drawing a scene needs a view");
  }
  frame_state frame = {.view = view, .draws = draws};
  gpu_framebuffer output;
  ll_status status = target_framebuffer(target, &output);
  if (status == LL_OK) {
    status = camera_from_view(&frame.camera, view, output.width, output.height);
  }
  if (status != LL_OK) {
    return status;
  }
  if (output.width < 1 || output.height < 1) {
    return LL_OK; /* a minimised window */
  }
  if (!started) {
    window_on_close(stop);
    started = true;
  }

  if (!run_passes(&frame, lights)) {
    return LL_FAILED;
  }
  gpu_framebuffer picture = sheet_framebuffer(&frame, frame.sheet);
  gpu_framebuffer_copy(&picture, &output);
  last_stats = frame.stats;
  return LL_OK;
}

const ll_render_stats *ll_render_last_stats(void) {
  return &last_stats;
}

uint32_t ll_render_watch_driver(void) {
  if (gpu_start() == LL_OK) {
    gpu_watch_messages();
  }
  return gpu_message_count();
}

void ll_render_finish(void) {
  gpu_finish();
}
