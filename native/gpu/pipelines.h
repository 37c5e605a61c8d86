/* The pipelines that warm-ups have come across. Private to this folder. */
#pragma once

#include "gpu/context.h"
#include "gpu/tasks.h"

typedef struct new_pipeline {
  gpu_task task; /* its first draw on the other thread */
  bool started;
  uint32_t steps; /* taken towards its first draw on the window's */
  pipeline shape;
} new_pipeline;

/* Notes a draw of a warm-up, unless one like it has been, or it has no program yet. */
void pipelines_note(const gpu_draw_desc *desc);
/* The noted ones that the window's thread has yet to draw with, oldest first. */
uint32_t pipelines_new_count(void);
new_pipeline *pipelines_new_at(uint32_t index);
/* Cancels the task of one of those, and frees it. */
void pipelines_remove_new(uint32_t index);
void pipelines_forget(gpu_program program);
