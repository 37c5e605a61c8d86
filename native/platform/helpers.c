/* Up to three more threads, which share the transform pass when tens of thousands of objects move,
   and the search for contacts in a crowd of bodies. Each takes the next range until none is left.
   One that wakes late is not waited for. */
#include "platform/helpers.h"

#include "platform/thread.h"

#include <stddef.h>

enum {
  MOST_HELPERS = 3
};

static mutex lock;
static condition offered, finished;

static struct {
  shared_work *work;
  void *argument;
  uint32_t next, count, range;
  int busy; /* threads inside `work` */
} job;

/* Call it with the lock held. */
static void take_ranges(void) {
  while (job.next < job.count) {
    uint32_t first = job.next, left = job.count - first;
    uint32_t count = left < job.range ? left : job.range;
    job.next += count;
    job.busy++;
    mutex_unlock(&lock);
    job.work(job.argument, first, count);
    mutex_lock(&lock);
    job.busy--;
  }
}

static void help(void *unused) {
  (void)unused;
  mutex_lock(&lock);
  while (true) {
    take_ranges();
    condition_signal(&finished);
    condition_wait(&offered, &lock);
  }
}

/* Without any, the caller does all the work. */
static void start_helpers(void) {
  int spare = thread_processor_count() - 1;
  for (int index = 0; index < spare && index < MOST_HELPERS; index++) {
    thread *helper = thread_start("lluna helper", help, NULL);
    if (helper) {
      thread_detach(helper);
    }
  }
}

void helpers_share(shared_work *work, void *argument, uint32_t count, uint32_t range) {
  static bool started;
  if (!started) {
    started = true;
    start_helpers();
  }

  mutex_lock(&lock);
  job.work = work;
  job.argument = argument;
  job.next = 0;
  job.count = count;
  job.range = range;
  condition_broadcast(&offered);
  take_ranges();
  while (job.busy > 0) {
    condition_wait(&finished, &lock);
  }
  mutex_unlock(&lock);
}
