/* The job queue and its worker threads. */
#include "jobs/jobs.h"

#include "base/error.h"
#include "base/pool.h"
#include "bundle/bundle.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_JOBS = 1 << 18,
  /* With one, a job that waits for a slow disk would hold up all the rest. */
  FEWEST_WORKERS = 2,
  MOST_WORKERS = 4,
  REST_SECONDS = 1,
};

typedef enum job_state {
  NEW,
  QUEUED,
  RUNNING,
  DONE
} job_state;

/* It lies outside the pool, since a running one outlives its handle. */
typedef struct job {
  const job_type *type;
  void *work;
  struct job *previous, *next;
  _Atomic job_state state;
  atomic_bool cancelled;
  ll_status status;
  char *error;
} job;

typedef struct job_handle {
  pool_item item;
  job *job;
} job_handle;

static pool handles = POOL(job_handle, "job", MAX_JOBS, ll_job_destroy);

/* Guards the queue, and every change of a job's state. */
static mutex lock;
static condition queued, ended;
/* The ends of a ring. */
static job queue = {.previous = &queue, .next = &queue};

static _Thread_local job *current;

static void leave_queue(job *self) {
  self->previous->next = self->next;
  self->next->previous = self->previous;
}

static void free_job(job *self) {
  self->type->free(self->work);
  free(self->error);
  free(self);
}

/* Call it with the lock held, which it lets go of meanwhile. */
static void run(job *self) {
  leave_queue(self);
  self->state = RUNNING;
  mutex_unlock(&lock);

  current = self;
  self->status = self->type->run(self->work);
  current = NULL;
  if (self->status != LL_OK) {
    self->error = duplicate(ll_last_error(), strlen(ll_last_error()) + 1, 1);
  }

  mutex_lock(&lock);
  self->state = DONE;
  condition_broadcast(&ended);
}

/* Call it with the lock held. A worker that has rested for a while frees what it has unpacked. */
static void rest(void) {
  if (condition_wait_for(&queued, &lock, REST_SECONDS)) {
    return;
  }
  mutex_unlock(&lock);
  bundle_forget_unpacked();
  mutex_lock(&lock);
  if (queue.next == &queue) {
    condition_wait(&queued, &lock);
  }
}

static void work_for_ever(void *unused) {
  (void)unused;
  thread_lower_priority();
  mutex_lock(&lock);
  while (true) {
    job *next = queue.next;
    if (next == &queue) {
      rest();
      continue;
    }
    run(next);
    if (next->cancelled) {
      mutex_unlock(&lock);
      free_job(next);
      mutex_lock(&lock);
    }
  }
}

/* Whether there is any. */
static bool start_workers(void) {
  static int started;
  if (started > 0) {
    return true;
  }

  int spare = thread_processor_count() - 1;
  for (int index = 0; index < FEWEST_WORKERS || (index < spare && index < MOST_WORKERS); index++) {
    thread *worker = thread_start("lluna jobs", work_for_ever, NULL);
    if (worker) {
      thread_detach(worker);
      started++;
    }
  }
  return started > 0;
}

ll_job job_create(const job_type *type, void *work) {
  job_handle *handle = pool_add(&handles);
  if (!handle) {
    type->free(work);
    return 0;
  }
  job *self = handle->job = allocate(1, sizeof *self);
  self->type = type;
  self->work = work;
  self->previous = self->next = self;
  return handle->item.handle;
}

void ll_job_start(ll_job handle) {
  const job_handle *found = pool_find(&handles, handle);
  if (!found || found->job->state != NEW) {
    return;
  }
  job *self = found->job;
  bool has_workers = start_workers();

  mutex_lock(&lock);
  self->state = QUEUED;
  self->previous = queue.previous;
  self->next = &queue;
  queue.previous->next = self;
  queue.previous = self;
  if (!has_workers) {
    run(self);
  }
  mutex_unlock(&lock);
  condition_signal(&queued);
}

ll_job job_submit(const job_type *type, void *work) {
  ll_job handle = job_create(type, work);
  ll_job_start(handle);
  return handle;
}

bool job_is_cancelled(void) {
  return current && current->cancelled;
}

bool ll_job_is_done(ll_job handle) {
  const job_handle *found = pool_find(&handles, handle);
  return !found || found->job->state == DONE;
}

ll_status ll_job_wait(ll_job handle) {
  const job_handle *found = pool_get(&handles, handle);
  if (!found) {
    return LL_STALE;
  }

  job *self = found->job;
  if (self->state != DONE) {
    mutex_lock(&lock);
    if (self->state == NEW || self->state == QUEUED) {
      run(self);
    }
    while (self->state != DONE) {
      condition_wait(&ended, &lock);
    }
    mutex_unlock(&lock);
  }
  return self->status == LL_OK ? LL_OK : fail(self->status, "%s", self->error);
}

void *job_result(ll_job handle, const job_type *type) {
  if (ll_job_wait(handle) != LL_OK) {
    return NULL;
  }
  const job *self = ((const job_handle *)pool_find(&handles, handle))->job;
  if (self->type != type) {
    fail(LL_INVALID, "the job did another kind of work");
    return NULL;
  }
  return self->work;
}

void ll_job_destroy(ll_job handle) {
  job_handle *found = pool_find(&handles, handle);
  if (!found) {
    return;
  }
  job *self = found->job;
  pool_remove(&handles, found);

  mutex_lock(&lock);
  job_state state = self->state;
  self->cancelled = true;
  if (state == QUEUED) {
    leave_queue(self);
  }
  mutex_unlock(&lock);

  if (state != RUNNING) {
    free_job(self);
  }
}
