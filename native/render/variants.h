/* Shaders that are compiled once for each set of features in use, so the rest cost nothing. */
#pragma once

#include "gpu/gpu.h"

/* A bit for each feature of a family. */
typedef uint64_t variant_key;

enum {
  MAX_SHADER_FEATURES = 64
};

/* Its address is its identity. */
typedef struct shader_family {
  const char *vertex, *fragment;
  const char *features[MAX_SHADER_FEATURES]; /* the macro that each bit defines */
} shader_family;

/* Sets the program with these feature bits, compiling it on first use. A warm-up ahead leaves that
   to a task, and until it is done sets none. */
ll_status variant_use(const shader_family *family, variant_key features);
/* The same, but it gives the program in place of setting it. */
ll_status variant_find(const shader_family *family, variant_key features, gpu_program *program);

/* As the first, with users' shaders (or 0) after the family's, which then see USER_VERTEX and
   USER_FRAGMENT defined. False if that does not compile, and then, the first time, the
   reason is kept for ll_render_take_problem. */
bool variant_use_with(const shader_family *family, variant_key features, ll_shader vertex,
                      ll_shader fragment);
