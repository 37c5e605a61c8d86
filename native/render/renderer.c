/* Draws a frame, pass by pass. */
#include "render/renderer.h"

#include "platform/window.h"
#include "render/gbuffer.h"
#include "render/ids.h"
#include "render/passes.h"
#include "render/timing.h"
#include "render/variants.h"
#include "resource/target.h"
#include "resource/texture.h"

static bool started;
static draw_queue queue;
static ll_render_stats last_stats;

/* The frame that the GBuffer holds, for effects after the UI. */
static struct {
  frame_state frame;
  ll_view view;
} last;

static void stop(void) {
  ids_release();
  line_pass_release();
  lights_release();
  mesh_passes_release();
  gbuffer_release();
  queue_release(&queue);
  batches_release();
  variants_release();
  last.frame = (frame_state){0};
  started = false;
}

void renderer_start(void) {
  if (!started) {
    window_on_close(stop);
    started = true;
  }
}

/* Takes what a pass has just returned. */
static bool passed(const frame_state *frame, const char *name, ll_status status) {
  timing_end_pass(frame, name);
  return status == LL_OK;
}

static bool run_passes(frame_state *frame, const light_list *lights) {
  const render_camera *camera = &frame->camera;
  timing_begin(frame);
  frame->batches = batches_of(frame->draws);
  timing_end_pass(frame, "batching");
  batches_upload();
  timing_end_pass(frame, "upload");
  queue_fill(&queue, frame->draws, frame->batches,
             &(queue_viewpoint){.planes = camera->planes,
                                .position = camera->position,
                                .forward = camera->forward,
                                .hidden_layers = frame->view->hidden_layers,
                                .camera = camera,
                                .mesh_error = frame->view->mesh_error});
  frame->queue = &queue;
  frame->extras = queue.extras || frame->view->needs & NEEDS_EXTRAS;
  frame->stats.objects = queue.object_count;
  timing_end_pass(frame, "culling");

  if (!passed(frame, "lights and shadows", lights_prepare(frame, lights))) {
    return false;
  }

  frame->transparent = frame_is_transparent(frame);
  frame->image = frame_lit_image(frame, queue.blended.count > 0);
  frame->stats.hdr = frame->image == FRAME_IMAGE_LIGHT;

  frame_set_uniforms(frame, camera->eye_to_clip);
  if (frame->view->buffer != LL_BUFFER_PICTURE) {
    return passed(frame, "geometry", geometry_pass(frame)) &&
           passed(frame, "buffer view", buffer_pass(frame)) &&
           passed(frame, "lines", line_pass(frame));
  }
  return passed(frame, "geometry", geometry_pass(frame)) &&
         passed(frame, "lighting", lighting_pass(frame)) && solid_coverage_pass(frame) == LL_OK &&
         passed(frame, "effects on solids", under_effects_pass(frame)) &&
         passed(frame, "blended", blended_pass(frame)) &&
         passed(frame, "effects", finishing_pass(frame)) &&
         passed(frame, "lines", line_pass(frame));
}

static void show(const frame_state *frame) {
  gpu_framebuffer picture = frame_image_framebuffer(frame, frame->image);
  /* When it is stretched, the filter would reach past the frame's corner of the frame image. */
  int32_t width = picture.width - (picture.width < frame->area.width && picture.width > 1);
  int32_t height = picture.height - (picture.height < frame->area.height && picture.height > 1);
  gpu_framebuffer_copy_area(&picture, (gpu_rectangle){0, 0, width, height}, &frame->output,
                            frame->area);
}

/* Finds the area to fill, and how many pixels are drawn for it. */
static ll_status measure(frame_state *frame) {
  const ll_view *view = frame->view;
  gpu_rectangle whole = {0, 0, frame->output.width, frame->output.height};
  gpu_rectangle area = {view->area[0], view->area[1], view->area[2], view->area[3]};
  frame->area = area = area.width ? area : whole;
  if (area.x < 0 || area.y < 0 || area.width > whole.width - area.x ||
      area.height > whole.height - area.y) {
    return fail(LL_INVALID, "a view's area must lie inside its target");
  }
  if (view->buffer < 0 || view->buffer > LL_BUFFER_OBJECT_IDS ||
      (view->effect_count && !view->effects)) {
    return fail(LL_INVALID, "a view names an unknown buffer, or counts effects that it lacks");
  }
  return frame_set_size(frame, view->scale);
}

static ll_status draw(frame_state *frame, const light_list *lights) {
  if (!run_passes(frame, lights)) {
    return LL_FAILED;
  }
  if (!frame->transparent) {
    show(frame);
  } else if (straight_alpha_pass(frame) != LL_OK) {
    return LL_FAILED;
  }
  timing_end_pass(frame, "output");
  last_stats = frame->stats;
  last.frame = *frame;
  last.view = *frame->view;
  return LL_OK;
}

/* Finds the frame's output and its size. Call end_frame even if it fails. */
static ll_status begin_frame(frame_state *frame, ll_target target) {
  const ll_view *view = frame->view;
  if (!view) {
    return fail(LL_INVALID, "drawing a scene needs a view");
  }
  ll_status status = view->texture ? texture_begin_drawing(view->texture, &frame->output)
                                   : target_framebuffer(target, &frame->output);
  if (status != LL_OK) {
    return status;
  }
  renderer_start();
  return measure(frame);
}

/* A minimised window has none. */
static bool has_pixels(const frame_state *frame) {
  return frame->width > 0 && frame->height > 0;
}

static void end_frame(const ll_view *view, gpu_framebuffer *output) {
  if (output->id && view->texture) {
    texture_end_drawing(view->texture, output);
  }
}

ll_status render_frame(const draw_list *draws, const light_list *lights, const ll_view *view,
                       ll_target target) {
  frame_state frame = {.view = view, .draws = draws};
  ll_status status = begin_frame(&frame, target);
  if (status == LL_OK && has_pixels(&frame)) {
    status = draw(&frame, lights);
  }
  end_frame(view, &frame.output);
  return status;
}

ll_status render_warm_up(const warm_up_desc *desc, const ll_view *view, ll_target target,
                         uint32_t *needs) {
  frame_state frame = {.view = view};
  ll_status status = begin_frame(&frame, target);
  if (status == LL_OK && has_pixels(&frame)) {
    status = warm_up(frame, desc, needs);
  }
  end_frame(view, &frame.output);
  return status;
}

ll_status ll_render_effects(const ll_effect *effects, uint32_t count, ll_target target) {
  ll_view view = {.effects = effects, .effect_count = effects ? count : 0, .time = last.view.time};
  frame_state frame = {.view = &view,
                       .camera = last.frame.camera,
                       .extras = last.frame.extras,
                       .image = FRAME_IMAGE_LIGHT};
  ll_status status = target_framebuffer(target, &frame.output);
  frame.area.width = frame.width = frame.output.width;
  frame.area.height = frame.height = frame.output.height;
  if (status != LL_OK || !has_pixels(&frame)) {
    return status;
  }

  renderer_start();
  if (last.frame.area.width != frame.width || last.frame.area.height != frame.height) {
    frame.camera.width = frame.width;
    frame.camera.height = frame.height;
    gbuffer_begin_pass(&frame);
  }
  frame_set_uniforms(&frame, frame.camera.eye_to_clip);
  timing_begin(&frame);
  if (backdrop_pass(&frame) != LL_OK || finishing_pass(&frame) != LL_OK) {
    return LL_FAILED;
  }
  show(&frame);
  timing_end_pass(&frame, "effects after UI");
  return LL_OK;
}

void ll_render_try_shader(ll_shader shader, int32_t stage) {
  if (!window_is_open() || gpu_start() != LL_OK) {
    return;
  }
  renderer_start();
  if (stage == LL_STAGE_EFFECT) {
    effect_try(shader);
  } else {
    mesh_shader_try(shader, stage);
  }
  /* Its inputs are not bound, which a driver may notice even at a clear. */
  gpu_set_program((gpu_program){0});
}

const ll_render_stats *ll_render_last_stats(void) {
  return &last_stats;
}

uint32_t ll_render_compilations(void) {
  return gpu_program_count();
}

uint32_t ll_render_watch_driver(void) {
  if (gpu_start() == LL_OK) {
    gpu_watch_messages();
  }
  return gpu_message_count();
}

bool ll_render_is_software(void) {
  return !window_is_open() || gpu_start() != LL_OK || gpu_get_traits()->software;
}

const char *ll_render_driver_name(void) {
  return window_is_open() && gpu_start() == LL_OK ? gpu_get_traits()->name : "";
}

const char *ll_render_driver_version(void) {
  return window_is_open() && gpu_start() == LL_OK ? gpu_get_traits()->version : "";
}

void ll_render_finish(void) {
  gpu_finish();
}

bool ll_render_dry_run(bool dry) {
  return gpu_set_painting(dry ? GPU_DRY_RUN : GPU_PAINT) == GPU_DRY_RUN;
}
