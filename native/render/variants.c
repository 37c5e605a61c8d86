/* The compiled variants of the renderer's shaders. */
#include "render/variants.h"

#include "gpu/tasks.h"
#include "platform/window.h"
#include "render/scratch.h"
#include "resource/shader.h"

#include <stdio.h>
#include <string.h>

enum {
  MAX_DEFINE_LENGTH = 64,
  PROBLEM_SIZE = 2048,
  /* Variants of users' shaders that are no more. The next scene often has the same again. */
  KEPT_ORPHANS = 64
};

enum {
  VERTEX,
  FRAGMENT,
  STAGE_COUNT
};

typedef struct variant {
  gpu_task task;
  const shader_family *family;
  variant_key features;
  uint64_t hashes[STAGE_COUNT];   /* of users' shaders */
  ll_shader shaders[STAGE_COUNT]; /* the last that had those */
  char *endings[STAGE_COUNT];     /* their text, until it is compiled */
  bool in_task;
  gpu_program program; /* none if it does not compile */
  char *problem;       /* then why not */
  bool reported;
} variant;

/* Oldest first. A scene has a few dozen at most, and sorted draws ask for each once. */
static SCRATCH(variant *) variants;

static char problem[PROBLEM_SIZE];
static bool has_problem;

static char *copy_text(const char *text) {
  return text ? duplicate(text, strlen(text) + 1, 1) : NULL;
}

static void free_endings(variant *self) {
  for (int stage = 0; stage < STAGE_COUNT; stage++) {
    free(self->endings[stage]);
    self->endings[stage] = NULL;
  }
}

static void compile(gpu_task *task) {
  variant *self = (variant *)task;
  char defines[(MAX_SHADER_FEATURES + 1) * MAX_DEFINE_LENGTH];
  gpu_program_desc desc = {self->family->vertex, self->family->fragment, defines,
                           self->endings[VERTEX], self->endings[FRAGMENT]};
  snprintf(defines, MAX_DEFINE_LENGTH, "%s%s", desc.vertex_ending ? "#define USER_VERTEX\n" : "",
           desc.fragment_ending ? "#define USER_FRAGMENT\n" : "");
  for (int bit = 0; bit < MAX_SHADER_FEATURES; bit++) {
    if (self->features >> bit & 1) {
      snprintf(defines + strlen(defines), MAX_DEFINE_LENGTH, "#define %s\n",
               self->family->features[bit]);
    }
  }
  if (gpu_program_load(&self->program, &desc) != LL_OK) {
    self->problem = copy_text(ll_last_error());
  }
  free_endings(self);
}

static void destroy(variant *self) {
  gpu_task_cancel(&self->task);
  gpu_program_release(&self->program);
  free_endings(self);
  free(self->problem);
  free(self);
}

static void release_all(void) {
  for (size_t index = 0; index < variants.count; index++) {
    destroy(variants.items[index]);
  }
  free((void *)variants.items);
  memset(&variants, 0, sizeof variants);
}

static bool is_gone(ll_shader shader) {
  return shader && !shader_text(shader);
}

static void drop_old_orphans(void) {
  uint32_t orphans = 0;
  for (size_t index = variants.count; index-- > 0;) {
    variant **each = &variants.items[index];
    orphans += is_gone((*each)->shaders[VERTEX]) || is_gone((*each)->shaders[FRAGMENT]);
    if (orphans > KEPT_ORPHANS) {
      destroy(*each);
      memmove((void *)each, (void *)(each + 1), (--variants.count - index) * sizeof(variant *));
      orphans--;
    }
  }
}

static variant *add(const variant *wanted) {
  if (!variants.items) {
    window_on_close(release_all);
  }
  drop_old_orphans();
  /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers. */
  variant *self = *SCRATCH_PUSH(variants) = duplicate(wanted, 1, sizeof *wanted);
  for (int stage = 0; stage < STAGE_COUNT; stage++) {
    self->endings[stage] = copy_text(shader_text(self->shaders[stage]));
  }
  self->in_task = gpu_get_painting() == GPU_WARM_UP_AHEAD;
  if (self->in_task) {
    gpu_task_start(&self->task, compile);
  } else {
    compile(&self->task);
  }
  return self;
}

static variant *find(const variant *wanted) {
  for (size_t index = 0; index < variants.count; index++) {
    variant *each = variants.items[index];
    if (each->family == wanted->family && each->features == wanted->features &&
        memcmp(each->hashes, wanted->hashes, sizeof each->hashes) == 0) {
      return each;
    }
  }
  return NULL;
}

/* NULL while a warm-up ahead is to go on without it. */
static variant *obtain(const shader_family *family, variant_key features, ll_shader vertex,
                       ll_shader fragment) {
  const variant wanted = {.family = family,
                          .features = features,
                          .hashes = {shader_hash(vertex), shader_hash(fragment)},
                          .shaders = {vertex, fragment}};
  variant *self = find(&wanted);
  self = self ? self : add(&wanted);
  if (is_gone(self->shaders[VERTEX]) || is_gone(self->shaders[FRAGMENT])) {
    memcpy(self->shaders, wanted.shaders, sizeof self->shaders);
    self->reported = false;
  }

  if (self->in_task) {
    if (gpu_get_painting() == GPU_WARM_UP_AHEAD && !gpu_task_is_done(&self->task)) {
      return NULL;
    }
    gpu_task_finish(&self->task);
    self->in_task = false;
  }
  return self;
}

ll_status variant_find(const shader_family *family, variant_key features, gpu_program *program) {
  const variant *found = obtain(family, features, 0, 0);
  *program = found ? found->program : (gpu_program){0};
  return found && found->problem ? fail(LL_FAILED, "%s", found->problem) : LL_OK;
}

ll_status variant_use(const shader_family *family, variant_key features) {
  gpu_program program;
  ll_status status = variant_find(family, features, &program);
  gpu_set_program(program);
  return status;
}

bool variant_use_with(const shader_family *family, variant_key features, ll_shader vertex,
                      ll_shader fragment) {
  if (is_gone(vertex) || is_gone(fragment)) {
    return false;
  }
  variant *found = obtain(family, features, vertex, fragment);
  gpu_set_program(found ? found->program : (gpu_program){0});
  if (found && found->problem && !found->reported) {
    snprintf(problem, sizeof problem, "%s", found->problem);
    has_problem = found->reported = true;
  }
  return !found || !found->problem;
}

const char *ll_render_take_problem(void) {
  bool had_problem = has_problem;
  has_problem = false;
  return had_problem ? problem : NULL;
}
