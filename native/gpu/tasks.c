/* The thread that runs tasks. It is apart from the job queue because a context stays on one thread.
 */
#include "gpu/tasks.h"

#include "gpu/context.h"
#include "platform/shared_context.h"
#include "platform/thread.h"
#include "platform/window.h"

#include <stdlib.h>

enum {
  DONE,
  QUEUED,
  RUNNING
};

static struct {
  mutex lock;
  condition changed;
  gpu_task *first, *last;
  uint32_t started, left;

  bool tried, serving, unavailable, stopping;
  thread *thread;
  shared_context *context;
  gpu_traits traits;
  bool validating;
} tasks;

/* With the lock held. */
static void unqueue(gpu_task *self) {
  gpu_task *previous = NULL;
  for (gpu_task *each = tasks.first; each != self; each = each->next) {
    previous = each;
  }
  *(previous ? &previous->next : &tasks.first) = self->next;
  tasks.last = tasks.last == self ? previous : tasks.last;
}

/* With the lock held, which it lets go of meanwhile. */
static void run_queued(gpu_task *self) {
  unqueue(self);
  self->state = RUNNING;
  mutex_unlock(&tasks.lock);

  gpu_painting painting = gpu_get_painting();
  gpu_set_painting(GPU_PAINT);
  if (self->run) {
    self->run(self);
  }
  gpu_set_painting(painting);
  if (gl_context.background) {
    gpu_finish(); /* Only then may another context use what it made. */
  }

  mutex_lock(&tasks.lock);
  self->state = DONE;
  if (self->discard) {
    mutex_unlock(&tasks.lock);
    self->discard(self);
    mutex_lock(&tasks.lock);
  }
  tasks.left--;
  condition_broadcast(&tasks.changed);
}

static void serve(void *unused) {
  (void)unused;
  /* llvmpipe compiles for the window's format, which no image can be given. */
  gl_context.has_surface = tasks.traits.software;
  bool entered = shared_context_enter(tasks.context, &gl_context.has_surface);
  if (entered) {
    gl_context.background = true;
    context_begin(tasks.traits, tasks.validating);
  }

  mutex_lock(&tasks.lock);
  tasks.serving = entered;
  tasks.unavailable = !entered;
  while (entered && !tasks.stopping) {
    if (tasks.first) {
      run_queued(tasks.first);
    } else {
      condition_wait(&tasks.changed, &tasks.lock);
    }
  }
  for (gpu_task *each = tasks.first; each;) {
    if (each->run) {
      each = each->next;
    } else {
      run_queued(each);
      each = tasks.first;
    }
  }
  tasks.serving = false;
  mutex_unlock(&tasks.lock);
  shared_context_destroy(tasks.context);
}

/* What is queued, unless it is detached, stays so for its owner to cancel. */
static void stop_thread(void) {
  if (tasks.thread && !gl_context.background) {
    mutex_lock(&tasks.lock);
    tasks.stopping = true;
    condition_broadcast(&tasks.changed);
    mutex_unlock(&tasks.lock);
    thread_join(tasks.thread);
    tasks.thread = NULL;
  }
  tasks.tried = tasks.unavailable = tasks.stopping = false;
}

static void start_thread(void) {
  tasks.tried = true;
  tasks.traits = gl_context.traits;
  tasks.validating = gl_context.validating;
  tasks.context = shared_context_prepare();
  tasks.thread = tasks.context ? thread_start("graphics tasks", serve, NULL) : NULL;
  if (!tasks.thread) {
    tasks.unavailable = true;
  }
  if (!tasks.thread && tasks.context) {
    shared_context_destroy(tasks.context);
  }
  window_on_close(stop_thread);
  atexit(
      stop_thread); /* A driver's compiler must not be at work while its globals are destroyed. */
}

static void enqueue(gpu_task *self, gpu_task initial) {
  *self = initial;
  self->state = QUEUED;
  mutex_lock(&tasks.lock);
  *(tasks.last ? &tasks.last->next : &tasks.first) = self;
  tasks.last = self;
  tasks.started++;
  tasks.left++;
  condition_broadcast(&tasks.changed);
  mutex_unlock(&tasks.lock);
}

void gpu_task_start(gpu_task *self, void (*run)(gpu_task *self)) {
  if (!tasks.tried) {
    start_thread();
  }
  enqueue(self, (gpu_task){.run = run});
}

bool gpu_task_detach(gpu_task *self, void (*end)(gpu_task *self)) {
  mutex_lock(&tasks.lock);
  bool served = tasks.serving;
  mutex_unlock(&tasks.lock);
  if (served) {
    enqueue(self, (gpu_task){.discard = end});
  }
  return served;
}

bool gpu_task_is_done(const gpu_task *self) {
  mutex_lock(&tasks.lock);
  bool done = self->state == DONE;
  mutex_unlock(&tasks.lock);
  return done;
}

/* With the lock held. */
static void drop_if_queued(gpu_task *self) {
  if (self->state == QUEUED) {
    unqueue(self);
    self->state = DONE;
    tasks.left--;
  }
}

void gpu_task_cancel(gpu_task *self) {
  mutex_lock(&tasks.lock);
  drop_if_queued(self);
  while (self->state != DONE) {
    condition_wait(&tasks.changed, &tasks.lock);
  }
  mutex_unlock(&tasks.lock);
}

void gpu_task_finish(gpu_task *self) {
  mutex_lock(&tasks.lock);
  if (self->state == QUEUED) {
    run_queued(self);
  }
  mutex_unlock(&tasks.lock);
  gpu_task_cancel(self);
}

void gpu_task_abandon(gpu_task *self, void (*discard)(gpu_task *self)) {
  mutex_lock(&tasks.lock);
  drop_if_queued(self);
  bool running = self->state == RUNNING;
  self->discard = discard;
  mutex_unlock(&tasks.lock);
  if (!running) {
    discard(self);
  }
}

uint32_t gpu_tasks_started(void) {
  return tasks.started;
}

uint32_t gpu_tasks_left(void) {
  mutex_lock(&tasks.lock);
  uint32_t left = tasks.left;
  mutex_unlock(&tasks.lock);
  return left;
}

bool gpu_tasks_help(void) {
  mutex_lock(&tasks.lock);
  bool helping = tasks.unavailable && tasks.first;
  if (helping) {
    run_queued(tasks.first);
  }
  mutex_unlock(&tasks.lock);
  return helping;
}
