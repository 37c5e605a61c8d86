/* Getting Lua's next memory from the system on a worker. */
#include "jobs/jobs.h"
#include "platform/heap.h"

#include <stdlib.h>

static ll_status fill(void *unused) {
  (void)unused;
  heap_fill_stock();
  return LL_OK;
}

static const job_type FILLING = {fill, free};

void ll_memory_prepare(void) {
  static ll_job job;
  if (ll_job_is_done(job) && !heap_stock_is_full()) {
    ll_job_destroy(job);
    job = job_submit(&FILLING, NULL);
  }
}
