/* Draws a frame, pass by pass. */
#include "render/renderer.h"

#include "platform/window.h"
#include "render/batches.h"
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/variants.h"
#include "resource/target.h"

/* The Frame block of shaders/include/frame.glsl. */
typedef struct frame_uniforms {
  mat4 eye_to_clip, clip_to_eye;
  float camera_position[4];
  float size[4];
  vec3 forward;
  float perspective;
  float exposure;
} frame_uniforms;

static bool started;
static ll_render_stats last_stats;

static void stop(void) {
  line_pass_release();
  lighting_pass_release();
  geometry_pass_release();
  gbuffer_release();
  batches_release();
  variants_release();
  started = false;
}

static void set_frame_uniforms(frame_state *frame) {
  render_camera *camera = &frame->camera;
  frame_uniforms uniforms = {.perspective = camera->perspective,
                             .exposure = frame->view->exposure,
                             .size = {camera->width, camera->height}};
  glm_mat4_copy(camera->eye_to_clip, uniforms.eye_to_clip);
  glm_mat4_copy(camera->clip_to_eye, uniforms.clip_to_eye);
  glm_vec3_copy(camera->position, uniforms.camera_position);
  glm_vec3_copy(camera->forward, uniforms.forward);
  gpu_set_uniforms(UNIFORMS_FRAME, &uniforms, sizeof uniforms);
}

ll_status render_frame(const draw_list *draws, const light_list *lights, const ll_view *view,
                       ll_target target) {
  if (!view) {
    return fail(LL_INVALID, "drawing a scene needs a view");
  }
  frame_state frame = {.view = view};
  ll_status status = target_framebuffer(target, &frame.output);
  if (status == LL_OK) {
    status = camera_from_view(&frame.camera, view, frame.output.width, frame.output.height);
  }
  if (status != LL_OK) {
    return status;
  }
  if (frame.output.width < 1 || frame.output.height < 1) {
    return LL_OK; /* a minimised window */
  }
  if (!started) {
    window_on_close(stop);
    started = true;
  }

  set_frame_uniforms(&frame);
  bool drawn = geometry_pass(&frame, draws) == LL_OK && lighting_pass(&frame, lights) == LL_OK &&
               line_pass(&frame) == LL_OK;
  if (!drawn) {
    return LL_FAILED;
  }
  gpu_framebuffer picture = gbuffer_picture(&frame);
  gpu_framebuffer_copy(&picture, &frame.output);
  last_stats = frame.stats;
  return LL_OK;
}

const ll_render_stats *ll_render_last_stats(void) {
  return &last_stats;
}

void ll_render_finish(void) {
  gpu_finish();
}
