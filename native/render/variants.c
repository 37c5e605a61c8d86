/* The compiled variants of the renderer's shaders. */
#include "render/variants.h"

#include "render/scratch.h"

#include <stdio.h>
#include <string.h>

enum {
  MAX_DEFINE_LENGTH = 64
};

typedef struct variant {
  const shader_family *family;
  uint32_t features;
  gpu_program program;
} variant;

/* A scene has a few dozen at most, and sorted draws ask for each once. */
static SCRATCH(variant) variants;

static ll_status compile(variant *self) {
  char defines[MAX_SHADER_FEATURES * MAX_DEFINE_LENGTH] = "";
  for (int bit = 0; bit < MAX_SHADER_FEATURES; bit++) {
    if (self->features >> bit & 1) {
      snprintf(defines + strlen(defines), MAX_DEFINE_LENGTH, "#define %s\n",
               self->family->features[bit]);
    }
  }
  gpu_program_desc desc = {self->family->vertex, self->family->fragment, defines};
  return gpu_program_load(&self->program, &desc);
}

ll_status variant_use(const shader_family *family, uint32_t features) {
  for (size_t index = 0; index < variants.count; index++) {
    if (variants.items[index].family == family && variants.items[index].features == features) {
      gpu_set_program(variants.items[index].program);
      return LL_OK;
    }
  }

  variant added = {.family = family, .features = features};
  if (compile(&added) != LL_OK) {
    return LL_FAILED;
  }
  *SCRATCH_PUSH(variants) = added;
  gpu_set_program(added.program);
  return LL_OK;
}

void variants_release(void) {
  for (size_t index = 0; index < variants.count; index++) {
    gpu_program_release(&variants.items[index].program);
  }
  free(variants.items);
  memset(&variants, 0, sizeof variants);
}
