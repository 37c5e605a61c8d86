/* What the files of the GPU layer share: OpenGL, and what is known of the context's state. */
#pragma once

#include "gpu/gpu.h"

#include <glad/gl.h>

enum {
  FILTER_COUNT = LL_FILTER_NEAREST + 1,
  WRAP_COUNT = LL_WRAP_MIRROR + 1
};

/* As much of what is at a binding as a driver may compile for. Zero is nothing. */
typedef struct binding_shape {
  enum {
    SHAPE_IMAGE = 1,
    SHAPE_SHADOW_MAP,
    SHAPE_TABLE
  } use;
  gpu_image_desc image; /* the smallest one that is like it */
  gpu_sampler sampler;
  gpu_table_format table;
} binding_shape;

/* The same of a whole draw. */
typedef struct pipeline {
  gpu_program program;
  gpu_state state;
  gpu_framebuffer framebuffer; /* its id is 1 unless it is the window */
  gpu_layout_desc layout;
  gpu_primitive primitive;
  bool indexed;
  binding_shape bindings[IMAGE_BINDING_COUNT];
} pipeline;

typedef struct gpu_context {
  bool started;
  bool background;  /* it belongs to the thread that runs tasks */
  bool has_surface; /* then: its framebuffer 0 is like the window */
  bool validating;  /* since gpu_watch_messages */
  gpu_traits traits;
  gpu_painting painting;
  pipeline noted; /* in a warm-up, what would be in force */

  gpu_layout empty_layout;
  gpu_buffer uniforms[BLOCK_BINDING_COUNT];
  GLuint tables[IMAGE_BINDING_COUNT];
  GLuint samplers[FILTER_COUNT][WRAP_COUNT][WRAP_COUNT][2][2];
  GLuint shadow_sampler;
  GLuint slot_filler, slots_ready_for; /* programs; see sampler_slots.h */
  GLbitfield stages_alike;             /* whose slots are as the first left them */
  uint64_t uploaded_bytes, noted_draws;
  uint32_t unflushed; /* vertices of divisible draws */
  GLuint stamps[GPU_MAX_STAMPS];

  /* What is in force, so that it is not set again. Zero is OpenGL's own starting state. */
  gpu_framebuffer framebuffer;
  gpu_state state;
  gpu_program program;
  GLuint layout;
  GLuint images[IMAGE_BINDING_COUNT], image_samplers[IMAGE_BINDING_COUNT];
} gpu_context;

/* Each thread has a context of its own. */
extern _Thread_local gpu_context gl_context;

static inline bool is_warming_up(void) {
  return gl_context.painting >= GPU_WARM_UP;
}

/* Sets up the context that has just become current on this thread. */
void context_begin(gpu_traits traits, bool validating);

/* Reports each image that the program in force would read while the pass has it attached. */
void validate_draw(void);
