/* Runs a frame's passes over a sample of every draw, painting nothing.

   Left to itself, a frame picks the leanest shaders for the lights and materials in view, and so
   compiles others as the camera moves. With `needs` it keeps to those that can draw the whole
   scene, which leaves few enough to compile in advance. */
#include "render/warm_up.h"

#include "render/passes.h"
#include "render/shadow_map.h"

typedef struct warming {
  frame_state *frame;
  const warm_up_desc *desc;
  ll_view view;
  draw_queue queue;
  bool blends; /* something in either scene is blended */
} warming;

static void sample(warming *self, int scene, bool casting) {
  frame_state *frame = self->frame;
  frame->draws = self->desc->draws[scene];
  frame->batches = batches_of(frame->draws);
  batches_upload();
  queue_fill_samples(&self->queue, frame->draws, frame->batches, casting);
}

static void find_needs(warming *self) {
  self->view.needs &= LIGHTING_FOG;
  self->view.needs |= self->view.fog.density > 0 ? LIGHTING_FOG : 0;
  for (int scene = 0; scene < WARM_UP_SCENES; scene++) {
    sample(self, scene, false);
    self->view.needs = lights_needs(self->desc->lights[scene], self->view.needs);
    self->view.needs |= self->queue.extras ? NEEDS_EXTRAS : 0;
    self->blends |= self->queue.blended.count > 0;
  }
}

static ll_status warm_casters(warming *self, int scene) {
  shadow_map map = {0};
  sample(self, scene, true);
  shadow_map_start(&map, 1, 1);
  shadow_map_begin_pass(&map);
  ll_status status = draw_casters(self->frame, &self->queue);
  shadow_map_release(&map);
  return status;
}

/* The passes that depend on the lights, with and without a light image. */
static bool warm_lighting(warming *self) {
  frame_state *frame = self->frame;
  frame->image = FRAME_IMAGE_PICTURE;
  if (!frame->transparent && lighting_pass(frame) != LL_OK) {
    return false;
  }
  frame->image = FRAME_IMAGE_LIGHT;
  return frame_lit_image(frame, self->blends) == FRAME_IMAGE_PICTURE ||
         (lighting_pass(frame) == LL_OK && solid_coverage_pass(frame) == LL_OK &&
          blended_pass(frame) == LL_OK);
}

static bool warm_scene(warming *self, int scene) {
  frame_state *frame = self->frame;
  int32_t first = self->desc->any_shadows ? LL_SHADOWS_FULL : self->view.shadows;
  int32_t last = self->desc->any_shadows ? LL_SHADOWS_NONE : self->view.shadows;
  bool casts = self->view.needs & (LIGHTING_SUN_SHADOWS | LIGHTING_LAMP_SHADOWS);
  frame_set_uniforms(frame, frame->camera.eye_to_clip);
  if (casts && first != LL_SHADOWS_NONE && warm_casters(self, scene) != LL_OK) {
    return false;
  }

  sample(self, scene, false);
  if (geometry_pass(frame) != LL_OK) {
    return false;
  }
  for (int32_t shadows = first; shadows <= last; shadows++) {
    self->view.shadows = shadows;
    frame->lighting = 0;
    if (lights_prepare(frame, self->desc->lights[0]) != LL_OK) {
      return false;
    }
    frame->transparent = frame_is_transparent(frame);
    if (!warm_lighting(self)) {
      return false;
    }
  }
  return true;
}

static bool warm_all(warming *self) {
  frame_state *frame = self->frame;
  find_needs(self);
  frame->extras = self->view.needs & NEEDS_EXTRAS;
  for (int scene = 0; scene < WARM_UP_SCENES; scene++) {
    bool empty = scene > 0 && self->desc->draws[scene]->count == 0;
    if (!empty && !warm_scene(self, scene)) {
      return false;
    }
  }
  return finishing_warm_up(frame, self->blends) == LL_OK &&
         (!frame->transparent || straight_alpha_pass(frame) == LL_OK);
}

ll_status warm_up(frame_state frame, const warm_up_desc *desc, uint32_t *needs) {
  warming self = {.frame = &frame, .desc = desc, .view = *frame.view};
  frame.view = &self.view;
  frame.queue = &self.queue;
  frame.warming_up = true;

  /* The head of a line of one point, a particle, or a mesh with no bones, and what it leads to. */
  static const vec4 IDLE_STREAM[4] = {{0, 0, 1, 0}};
  gpu_buffer stream = {0};
  gpu_buffer_fill(&stream, GPU_STATIC, IDLE_STREAM, sizeof IDLE_STREAM);
  gpu_bind_table(TABLE_VERTEX_STREAMS, stream, GPU_TABLE_VEC4);

  gpu_painting painting = gpu_set_painting(GPU_WARM_UP);
  if (painting == GPU_DRY_RUN) {
    gpu_set_painting(painting);
  }
  bool compiled = warm_all(&self);
  gpu_set_painting(painting);

  *needs = self.view.needs;
  gpu_buffer_release(&stream);
  queue_release(&self.queue);
  return compiled ? LL_OK : LL_FAILED;
}
