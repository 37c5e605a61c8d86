/* Giving work to the job queue, and taking its result. api/jobs.h has the rest. */
#pragma once

#include "lluna.h"

/* One static for each kind of work. Both functions run on any thread, and perhaps after the handle
   has gone. So `work` owns all that they read, and they touch no pool, no Lua and no OpenGL. */
typedef struct job_type {
  ll_status (*run)(void *work); /* fail() gives its reason to whoever waits */
  void (*free)(void *work);     /* called once, whether or not `run` was */
} job_type;

/* Queues `work`, which the job now owns. Jobs begin in the order that they were given. If there
   are too many, it frees `work` and returns 0. */
ll_job job_submit(const job_type *type, void *work);
/* The same, but it is left for ll_job_start to queue, or for ll_job_wait to run with no worker. */
ll_job job_create(const job_type *type, void *work);

/* Waits as ll_job_wait does, and returns the work. NULL, with the error set, if it failed or is
   of another type. The job still owns it: move out what is to be kept, then destroy the job. */
void *job_result(ll_job handle, const job_type *type);

/* For a long `run` to ask now and then: whether nobody wants its result any more. */
bool job_is_cancelled(void);
