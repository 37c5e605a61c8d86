/* Making an image on the GPU, at once or by a task, and letting go of it without a wait. */
#pragma once

#include "gpu/gpu.h"

/* It may run on the thread for tasks. */
typedef gpu_image (*image_maker)(const void *recipe);

/* All zero has neither an image nor a task. */
typedef struct image_upload {
  gpu_image image;
  struct upload_task *task; /* which makes the image, if a warm-up has started one */
} image_upload;

/* Makes the image unless it is there. A warm-up ahead leaves that to a task, which gets a copy of
   the recipe, and takes the image in a later call. */
void upload_make(image_upload *self, image_maker make, const void *recipe, size_t size);

/* Waits for a task that has begun, keeping its image, and drops one that has not. */
void upload_cancel(image_upload *self);

/* Releases the image, and frees `memory`, which a task may still be reading. */
void upload_discard(image_upload *self, void *memory);
