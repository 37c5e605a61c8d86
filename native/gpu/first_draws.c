/* First draws with new pipelines. */
#include "gpu/first_draws.h"

#include "gpu/headroom.h"
#include "gpu/pipelines.h"
#include "gpu/sampler_slots.h"

enum {
  CORNERS = 3,
  LARGEST_BLOCK = 2048,     /* bytes */
  PIPELINES_IN_HEADROOM = 8 /* llvmpipe keeps a megabyte or so for each */
};

/* Mesa writes its cache on an idle thread, and tells nobody when it has. */
static const double CACHE_WRITING_SECONDS = 0.1;

/* Even from its cache llvmpipe takes a while. With no vertex Mesa hands it the shaders. With one it
   loads their code, and for a new set of varyings compiles the setting up of triangles, which it
   never caches: that takes 10 ms or so, so it starts a frame. A whole triangle does the rest. */
static const uint32_t STEPS[] = {0, 1, CORNERS};

/* When a task last made a first draw. */
static _Atomic double last_drawn;

typedef struct stand_ins {
  gpu_image colors[GPU_MAX_COLORS], depth, images[IMAGE_BINDING_COUNT];
  gpu_framebuffer framebuffer;
  gpu_buffer zeros;
  gpu_layout layout;
} stand_ins;

static gpu_framebuffer make_framebuffer(stand_ins *self, const gpu_framebuffer *like) {
  if (!like->id && (!gl_context.background || gl_context.has_surface)) {
    return *like;
  }
  for (int32_t index = 0; index < like->color_count; index++) {
    self->colors[index] = gpu_image_create((gpu_image_desc){1, 1, .format = like->formats[index]});
  }
  if (like->has_depth) {
    self->depth = gpu_image_create((gpu_image_desc){1, 1, .format = GPU_DEPTH32F});
  }
  return gpu_framebuffer_create(self->colors, like->color_count,
                                like->has_depth ? &self->depth : NULL);
}

static void bind(stand_ins *self, uint32_t binding, const binding_shape *shape) {
  if (shape->use == SHAPE_TABLE) {
    gpu_bind_table(binding, self->zeros, shape->table);
    return;
  }
  gpu_image *image = &self->images[binding];
  *image = gpu_image_create(shape->image);
  if (shape->use == SHAPE_SHADOW_MAP) {
    gpu_bind_shadow_map(binding, image);
  } else {
    gpu_bind_image(binding, image, shape->sampler);
  }
}

static void release(stand_ins *self) {
  gpu_set_program((gpu_program){0});
  gpu_framebuffer_release(&self->framebuffer);
  for (int index = 0; index < GPU_MAX_COLORS; index++) {
    gpu_image_release(&self->colors[index]);
  }
  gpu_image_release(&self->depth);
  for (int binding = 0; binding < IMAGE_BINDING_COUNT; binding++) {
    gpu_image_release(&self->images[binding]);
  }
  gpu_buffer_release(&self->zeros);
  gpu_layout_release(&self->layout);
}

static void draw_first(const pipeline *shape, uint32_t vertices) {
  static const uint8_t ZEROS[LARGEST_BLOCK];
  stand_ins made = {0};
  gpu_buffer_fill(&made.zeros, GPU_STATIC, ZEROS, sizeof ZEROS);
  made.framebuffer = make_framebuffer(&made, &shape->framebuffer);
  gpu_begin_pass(&(gpu_pass){.framebuffer = made.framebuffer});
  gpu_set_scissor(&(gpu_rectangle){0});
  made.layout = gpu_layout_create(&shape->layout);

  for (uint32_t binding = 0; binding < BLOCK_BINDING_COUNT; binding++) {
    gpu_bind_uniforms(binding, made.zeros);
  }
  for (uint32_t binding = 0; binding < IMAGE_BINDING_COUNT; binding++) {
    if (shape->program.images >> binding & 1 && shape->bindings[binding].use) {
      bind(&made, binding, &shape->bindings[binding]);
    }
  }
  gpu_set_program(shape->program);
  gpu_set_state(shape->state);
  if (vertices) {
    gpu_draw(&(gpu_draw_desc){.primitive = shape->primitive,
                              .layout = &made.layout,
                              .vertices = {made.zeros, made.zeros},
                              .indices = shape->indexed ? made.zeros : (gpu_buffer){0},
                              .count = vertices});
  } else {
    sampler_slots_reset();
    draw_nothing();
  }
  gpu_set_scissor(NULL);
  release(&made);
}

static void draw_first_in_task(gpu_task *task) {
  draw_first(&((new_pipeline *)task)->shape, CORNERS);
  last_drawn = ll_clock();
}

static void draw_first_here(uint32_t index, uint32_t vertices) {
  gpu_painting painting = gpu_get_painting();
  gpu_set_painting(GPU_PAINT);
  draw_first(&pipelines_new_at(index)->shape, vertices);
  gpu_set_painting(painting);
  if (vertices == CORNERS) {
    pipelines_remove_new(index);
  }
}

gpu_painting gpu_warm_up_begin(bool ahead) {
  gpu_painting painting = gpu_get_painting();
  if (ahead || painting != GPU_DRY_RUN) {
    gpu_set_painting(ahead ? GPU_WARM_UP_AHEAD : GPU_WARM_UP);
  }
  gl_context.noted = (pipeline){0};
  sampler_slots_prepare();
  return painting;
}

void gpu_warm_up_end(gpu_painting painting) {
  bool ahead = gpu_get_painting() == GPU_WARM_UP_AHEAD;
  gpu_set_painting(painting);
  if (ahead) {
    headroom_start();
  }
  for (uint32_t index = 0; index < pipelines_new_count();) {
    new_pipeline *each = pipelines_new_at(index);
    if (!each->started && !ahead) {
      draw_first_here(index, CORNERS);
      continue;
    }
    if (!each->started) {
      each->started = true;
      gpu_task_start(&each->task, draw_first_in_task);
    }
    index++;
  }
}

bool gpu_warm_up_step(void) {
  if (gpu_tasks_help()) {
    return true;
  }
  if (headroom_is_under_way()) {
    headroom_step();
    return true;
  }
  if (!pipelines_new_count() || gpu_tasks_left() ||
      ll_clock() - last_drawn < CACHE_WRITING_SECONDS) {
    return false;
  }
  uint32_t vertices = gl_context.traits.software ? STEPS[pipelines_new_at(0)->steps++] : CORNERS;
  draw_first_here(0, vertices);
  if (vertices == CORNERS && pipelines_new_count() % PIPELINES_IN_HEADROOM == 0) {
    headroom_start();
  }
  return vertices > 0;
}

uint32_t gpu_warm_up_left(void) {
  return pipelines_new_count() + headroom_is_under_way();
}

uint64_t gpu_warm_up_draw_count(void) {
  return gl_context.noted_draws;
}
