/* The compiled variants of the renderer's shaders. */
#include "render/variants.h"

#include "render/scratch.h"
#include "resource/shader.h"

#include <stdio.h>
#include <string.h>

enum {
  MAX_DEFINE_LENGTH = 64,
  PROBLEM_SIZE = 2048
};

typedef struct variant {
  const shader_family *family;
  uint32_t features;
  ll_shader vertex, fragment;
  gpu_program program; /* none if it does not compile */
} variant;

/* A scene has a few dozen at most, and sorted draws ask for each once. */
static SCRATCH(variant) variants;

static char problem[PROBLEM_SIZE];
static bool has_problem;

static ll_status compile(variant *self) {
  char defines[(MAX_SHADER_FEATURES + 1) * MAX_DEFINE_LENGTH];
  gpu_program_desc desc = {self->family->vertex, self->family->fragment, defines,
                           shader_text(self->vertex), shader_text(self->fragment)};
  snprintf(defines, MAX_DEFINE_LENGTH, "%s%s", desc.vertex_ending ? "#define USER_VERTEX\n" : "",
           desc.fragment_ending ? "#define USER_FRAGMENT\n" : "");
  for (int bit = 0; bit < MAX_SHADER_FEATURES; bit++) {
    if (self->features >> bit & 1) {
      snprintf(defines + strlen(defines), MAX_DEFINE_LENGTH, "#define %s\n",
               self->family->features[bit]);
    }
  }
  return gpu_program_load(&self->program, &desc);
}

static const variant *find(const variant *wanted) {
  for (size_t index = 0; index < variants.count; index++) {
    const variant *each = &variants.items[index];
    if (each->family == wanted->family && each->features == wanted->features &&
        each->vertex == wanted->vertex && each->fragment == wanted->fragment) {
      return each;
    }
  }
  return NULL;
}

static bool is_gone(ll_shader shader) {
  return shader && !shader_text(shader);
}

/* It also lets go of the variants of users' shaders that are no more. */
static const variant *add(variant added) {
  for (size_t index = variants.count; index-- > 0;) {
    variant *each = &variants.items[index];
    if (is_gone(each->vertex) || is_gone(each->fragment)) {
      gpu_program_release(&each->program);
      *each = variants.items[--variants.count];
    }
  }
  variant *place = SCRATCH_PUSH(variants);
  *place = added;
  return place;
}

ll_status variant_use(const shader_family *family, uint32_t features) {
  variant wanted = {.family = family, .features = features};
  const variant *found = find(&wanted);
  if (!found && compile(&wanted) != LL_OK) {
    return LL_FAILED;
  }
  gpu_set_program((found ? found : add(wanted))->program);
  return LL_OK;
}

bool variant_use_with(const shader_family *family, uint32_t features, ll_shader vertex,
                      ll_shader fragment) {
  if (is_gone(vertex) || is_gone(fragment)) {
    return false;
  }
  variant wanted = {.family = family, .features = features, .vertex = vertex, .fragment = fragment};
  const variant *found = find(&wanted);
  if (!found && compile(&wanted) != LL_OK) {
    snprintf(problem, sizeof problem, "%s", ll_last_error());
    has_problem = true;
  }
  found = found ? found : add(wanted);
  gpu_set_program(found->program);
  return found->program.id != 0;
}

const char *ll_render_take_problem(void) {
  bool had_problem = has_problem;
  has_problem = false;
  return had_problem ? problem : NULL;
}

void variants_release(void) {
  for (size_t index = 0; index < variants.count; index++) {
    gpu_program_release(&variants.items[index].program);
  }
  free(variants.items);
  memset(&variants, 0, sizeof variants);
}
