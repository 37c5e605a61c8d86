/* Making an image on the GPU, and letting go of it. */
#include "resource/upload.h"

#include "base/error.h"
#include "gpu/tasks.h"

#include <stdlib.h>

enum {
  LARGE_PIXELS = 512 * 512
};

typedef struct upload_task {
  gpu_task task;
  image_maker make;
  void *recipe;
  void *memory; /* its own only once the upload has let go */
  gpu_image image;
} upload_task;

static void run(gpu_task *task) {
  upload_task *self = (upload_task *)task;
  self->image = self->make(self->recipe);
}

static void free_task(gpu_task *task) {
  upload_task *self = (upload_task *)task;
  gpu_image_release(&self->image);
  free(self->memory);
  free(self->recipe);
  free(self);
}

/* Takes what its task has made, if it has one. `end` finishes or cancels that. */
static void end_task(image_upload *self, void (*end)(gpu_task *task)) {
  if (self->task) {
    end(&self->task->task);
    self->image = self->task->image;
    free(self->task->recipe);
    free(self->task);
    self->task = NULL;
  }
}

void upload_make(image_upload *self, image_maker make, const void *recipe, size_t size) {
  bool is_ahead = gpu_get_painting() == GPU_WARM_UP_AHEAD;
  if (self->task && (!is_ahead || gpu_task_is_done(&self->task->task))) {
    end_task(self, gpu_task_finish);
  }
  if (self->image.id || self->task) {
    return;
  }

  if (is_ahead) {
    self->task = allocate(1, sizeof *self->task);
    *self->task = (upload_task){.make = make, .recipe = duplicate(recipe, 1, size)};
    gpu_task_start(&self->task->task, run);
  } else {
    self->image = make(recipe);
  }
}

void upload_cancel(image_upload *self) {
  end_task(self, gpu_task_cancel);
}

/* Giving a large one's memory back takes the system longer than a frame. */
static void discard_later(image_upload *self, void *memory) {
  upload_task *remains = allocate(1, sizeof *remains);
  *remains = (upload_task){.memory = memory, .image = gpu_image_share(&self->image)};
  gpu_image_release(&self->image);
  if (!gpu_task_detach(&remains->task, free_task)) {
    free_task(&remains->task);
  }
}

void upload_discard(image_upload *self, void *memory) {
  if (self->task && gpu_task_is_done(&self->task->task)) {
    end_task(self, gpu_task_finish);
  }
  if (self->task) {
    self->task->memory = memory;
    gpu_task_abandon(&self->task->task, free_task);
    self->task = NULL;
  } else if (self->image.id && self->image.width * self->image.height >= LARGE_PIXELS) {
    discard_later(self, memory);
  } else {
    free(memory);
    gpu_image_release(&self->image);
  }
}
