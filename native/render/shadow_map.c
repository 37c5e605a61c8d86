/* Drawing casters into the tiles of a shadow map. */
#include "render/shadow_map.h"

#include "render/mesh_passes.h"

void shadow_axes(const float *forward, vec3 right, vec3 up) {
  bool upright = fabsf(forward[1]) > 0.9999F;
  glm_vec3_crossn((float *)forward, upright ? GLM_ZUP : GLM_YUP, right);
  glm_vec3_cross(right, (float *)forward, up);
}

void shadow_map_start(shadow_map *self, int32_t width, int32_t height) {
  self->width = width;
  self->height = height;
  self->drawn = false;
}

/* llvmpipe would compile the lighting shaders anew whenever a side became, or ceased to be, a power
   of two. So none is. */
static int32_t padded(int32_t side) {
  return side & (side - 1) || side >= LL_TEXTURE_MAX_SIZE ? side : side + 1 + (side == 1);
}

static gpu_image make_image(int32_t width, int32_t height) {
  return gpu_image_create((gpu_image_desc){padded(width), padded(height), .format = GPU_DEPTH32F});
}

static void make_spare(gpu_task *task) {
  spare_image *self = (spare_image *)task;
  self->image = make_image(self->width, self->height);
}

static void drop_spare(spare_image *self) {
  gpu_task_cancel(&self->task);
  gpu_image_release(&self->image);
  *self = (spare_image){0};
}

static bool fits(const gpu_image *image, int32_t width, int32_t height) {
  return image->width == padded(width) && image->height >= padded(height);
}

void shadow_map_reserve(shadow_map *self, int32_t width, int32_t height) {
  bool coming = self->spare.width == width && self->spare.height >= height;
  if (!coming && !fits(&self->image, width, height) && gpu_task_is_done(&self->spare.task)) {
    drop_spare(&self->spare);
    self->spare.width = width;
    self->spare.height = height;
    gpu_task_start(&self->spare.task, make_spare);
  }
}

static void create(shadow_map *self, int32_t width, int32_t height) {
  gpu_framebuffer_release(&self->framebuffer);
  gpu_image_release(&self->image);
  if (self->spare.width == width && self->spare.height >= height) {
    gpu_task_finish(&self->spare.task);
    self->image = self->spare.image;
    self->spare = (spare_image){0};
  } else {
    self->image = make_image(width, height);
  }
  self->framebuffer = gpu_framebuffer_create(NULL, 0, &self->image);
}

void shadow_map_bind(shadow_map *self, uint32_t binding) {
  if (!self->image.id) {
    create(self, 1, 1);
  }
  gpu_bind_shadow_map(binding, &self->image);
}

static void begin_pass(shadow_map *self) {
  if (!fits(&self->image, self->width, self->height)) {
    create(self, self->width, self->height);
  }
  gpu_begin_pass(&(gpu_pass){.framebuffer = self->framebuffer, .clear_depth = true});
  self->drawn = true;
}

/* The four sides and the far end. There is no near plane, so the far one stands twice. */
static void find_planes(mat4 eye_to_clip, const float *eye, vec4 planes[FRUSTUM_PLANES]) {
  mat4 rows;
  glm_mat4_transpose_to(eye_to_clip, rows);
  for (int index = 0; index < FRUSTUM_PLANES; index++) {
    glm_vec4_copy(rows[index < 4 ? 3 : 2], planes[index]);
    if (index < 4) {
      glm_vec4_muladds(rows[index / 2], index % 2 ? 1 : -1, planes[index]);
    }
    glm_vec4_divs(planes[index], glm_vec3_norm(planes[index]), planes[index]);
    planes[index][3] -= glm_vec3_dot(planes[index], (float *)eye);
  }
}

ll_status shadow_map_draw(shadow_map *self, frame_state *frame, gpu_rectangle tile,
                          mat4 eye_to_clip, const float *forward) {
  vec4 planes[FRUSTUM_PLANES];
  find_planes(eye_to_clip, frame->camera.position, planes);
  queue_fill(&self->queue, frame->draws, frame->batches,
             &(queue_viewpoint){.planes = planes,
                                .position = frame->camera.position,
                                .forward = forward,
                                .hidden_layers = frame->view->hidden_layers,
                                .casting = true,
                                .camera = &frame->camera,
                                .mesh_error = frame->view->mesh_error});
  if (self->queue.solid.count == 0) {
    return LL_OK;
  }

  if (!self->drawn) {
    begin_pass(self);
  }
  gpu_set_viewport(tile);
  frame_set_uniforms(frame, eye_to_clip);
  frame->stats.shadow_maps++;
  return draw_casters(frame, &self->queue);
}

void shadow_map_release(shadow_map *self) {
  drop_spare(&self->spare);
  gpu_framebuffer_release(&self->framebuffer);
  gpu_image_release(&self->image);
  queue_release(&self->queue);
  *self = (shadow_map){0};
}
