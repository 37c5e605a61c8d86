/* Draws entries' numbers into images of their own, and reads or outlines them. */
#include "render/ids.h"

#include "base/numbers.h"
#include "platform/window.h"
#include "render/gbuffer.h"
#include "render/mesh_passes.h"
#include "render/renderer.h"
#include "render/variants.h"
#include "resource/target.h"

static const shader_family HIGHLIGHT_SHADER = {"screen.vert", "screen_highlight.frag", {0}};

static struct {
  gpu_image numbers, depth;
  gpu_framebuffer framebuffer;
  draw_queue queue;
} ids;

static void release_images(void) {
  gpu_framebuffer_release(&ids.framebuffer);
  gpu_image_release(&ids.numbers);
  gpu_image_release(&ids.depth);
}

static void release(void) {
  release_images();
  queue_release(&ids.queue);
}

static void fit(int32_t width, int32_t height) {
  if (!ids.numbers.id) {
    window_on_close(release);
  }
  if (!ids.numbers.id || ids.numbers.width != width || ids.numbers.height != height) {
    release_images();
    ids.numbers = gpu_image_create((gpu_image_desc){width, height, .format = GPU_RGBA8});
    ids.depth = gpu_image_create((gpu_image_desc){width, height, .format = GPU_DEPTH32F});
    ids.framebuffer = gpu_framebuffer_create(&ids.numbers, 1, &ids.depth);
  }
}

static ll_status draw(frame_state *frame, ll_target target, const uint8_t *only) {
  if (!frame->view || !target) {
    return fail(LL_INVALID, "the id buffer needs a view and a target");
  }
  ll_status status = target_framebuffer(target, &frame->output);
  frame->area.width = frame->output.width;
  frame->area.height = frame->output.height;
  if (status == LL_OK) {
    /* An outline is compared with the GBuffer's depth, pixel for pixel. */
    status = frame_set_size(frame, only ? frame->view->scale : 1);
  }
  if (status != LL_OK) {
    return status;
  }

  renderer_start();
  fit(frame->width, frame->height);
  const render_camera *camera = &frame->camera;
  frame->batches = batches_of(frame->draws);
  batches_upload(frame->draws);
  queue_fill(&ids.queue, frame->draws, frame->batches,
             &(queue_viewpoint){.planes = camera->planes,
                                .position = camera->position,
                                .forward = camera->forward,
                                .hidden_layers = frame->view->hidden_layers,
                                .camera = camera,
                                .only = only});
  frame_set_uniforms(frame, camera->eye_to_clip);
  gpu_begin_pass(
      &(gpu_pass){.framebuffer = ids.framebuffer, .clear_color = true, .clear_depth = true});
  return draw_ids(frame, &ids.queue);
}

ll_status ids_find(const draw_list *draws, const ll_view *view, ll_target target,
                   const int32_t *area, uint8_t *found) {
  frame_state frame = {.view = view, .draws = draws};
  ll_status status = draw(&frame, target, NULL);
  if (status != LL_OK) {
    return status;
  }

  uint32_t *pixels = reallocate(NULL, (size_t)frame.width * frame.height, sizeof *pixels);
  gpu_framebuffer_read(&ids.framebuffer, (uint8_t *)pixels);
  int64_t right = MIN((int64_t)area[0] + area[2], frame.width);
  int64_t bottom = MIN((int64_t)area[1] + area[3], frame.height);
  for (int64_t y = MAX(area[1], 0); y < bottom; y++) {
    for (int64_t x = MAX(area[0], 0); x < right; x++) {
      uint32_t number = pixels[y * frame.width + x];
      if (number && number <= draws->count) {
        found[number - 1] = 1;
      }
    }
  }
  free(pixels);
  return LL_OK;
}

ll_status ids_highlight(const draw_list *draws, const ll_view *view, ll_target target,
                        const uint8_t *chosen) {
  frame_state frame = {.view = view, .draws = draws};
  ll_status status = draw(&frame, target, chosen);
  if (status != LL_OK || ids.queue.object_count == 0) {
    return status;
  }

  gpu_begin_pass(&(gpu_pass){.framebuffer = frame.output});
  status = variant_use(&HIGHLIGHT_SHADER, 0);
  if (status == LL_OK) {
    gbuffer_bind();
    gpu_bind_image(BINDING_SOURCE, &ids.depth, gpu_clamped(LL_FILTER_NEAREST));
    frame_cover(&frame, (gpu_state){.blend = GPU_BLEND_ALPHA});
  }
  return status;
}
