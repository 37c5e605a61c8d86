/* Tasks: slow work for the driver, such as uploads and compiling, on a thread of its own.

   That thread has a context that shares images, buffers and programs with the window's, but not
   framebuffers or layouts. A task may call anything in gpu.h, and nothing else of the engine's that
   has state. Tasks begin in the order that they were started. Everything here is called on the
   window's thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The first member of a struct that holds all that `run` reads and writes. Leave that alone until
   the task is done, finished or cancelled. */
typedef struct gpu_task {
  void (*run)(struct gpu_task *self);
  void (*discard)(struct gpu_task *self);
  struct gpu_task *next;
  int state;
} gpu_task;

void gpu_task_start(gpu_task *self, void (*run)(gpu_task *self));
/* Starts one that nobody will wait for, and whose `end` frees it; but only if the thread is there
   already, and otherwise returns false. */
bool gpu_task_detach(gpu_task *self, void (*end)(gpu_task *self));
/* True also of a zeroed one. */
bool gpu_task_is_done(const gpu_task *self);
/* Waits for it. If it has not begun, the first runs it here and now, and the second never. */
void gpu_task_finish(gpu_task *self);
void gpu_task_cancel(gpu_task *self);
/* Cancels it without waiting. `discard` is called, on either thread, once it is not running. */
void gpu_task_abandon(gpu_task *self, void (*discard)(gpu_task *self));

/* How many have ever been started, and how many of those are not done. */
uint32_t gpu_tasks_started(void);
uint32_t gpu_tasks_left(void);
/* Where the driver gives no second context, runs the next task here. Returns whether it did. */
bool gpu_tasks_help(void);
