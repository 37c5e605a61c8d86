/* What the files of the GPU layer share: OpenGL, and what is known of the context's state. */
#pragma once

#include "gpu/gpu.h"

#include <glad/gl.h>

enum {
  FILTER_COUNT = LL_FILTER_NEAREST + 1,
  WRAP_COUNT = LL_WRAP_MIRROR + 1,
  MAX_IMAGE_BINDINGS = 24
};

typedef struct gpu_context {
  bool started;
  bool validating; /* since gpu_watch_messages */
  gpu_traits traits;
  gpu_painting painting;

  gpu_layout empty_layout;
  gpu_buffer uniforms[GPU_MAX_UNIFORM_BINDINGS];
  GLuint tables[MAX_IMAGE_BINDINGS];
  GLuint samplers[FILTER_COUNT][WRAP_COUNT][WRAP_COUNT][2][2];
  GLuint shadow_sampler;
  uint32_t unflushed; /* vertices of divisible draws */
  GLuint stamps[GPU_MAX_STAMPS];

  /* What is in force, so that it is not set again. Zero is OpenGL's own starting state. */
  gpu_framebuffer framebuffer;
  gpu_state state;
  GLuint program, layout;
  GLuint images[MAX_IMAGE_BINDINGS], image_samplers[MAX_IMAGE_BINDINGS];
} gpu_context;

extern gpu_context gl_context;

/* Reports each image that the program in force would read while the pass has it attached. */
void validate_draw(void);
