/* Each thread takes the next range until none is left. One that wakes late is not waited for. */
#include "platform/helpers.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>

enum {
  MOST_HELPERS = 3
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t offered = PTHREAD_COND_INITIALIZER, finished = PTHREAD_COND_INITIALIZER;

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
    pthread_mutex_unlock(&lock);
    job.work(job.argument, first, count);
    pthread_mutex_lock(&lock);
    job.busy--;
  }
}

static void *help(void *unused) {
  sigset_t every_signal;
  sigfillset(&every_signal);
  pthread_sigmask(SIG_BLOCK, &every_signal, NULL);

  pthread_mutex_lock(&lock);
  while (true) {
    take_ranges();
    pthread_cond_signal(&finished);
    pthread_cond_wait(&offered, &lock);
  }
  return unused;
}

/* Without any, the caller does all the work. */
static void start_helpers(void) {
  cpu_set_t usable;
  int spare = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) - 1 : 0;
  for (int index = 0; index < spare && index < MOST_HELPERS; index++) {
    pthread_t helper;
    if (pthread_create(&helper, NULL, help, NULL) == 0) {
      pthread_detach(helper);
    }
  }
}

void helpers_share(shared_work *work, void *argument, uint32_t count, uint32_t range) {
  static pthread_once_t started = PTHREAD_ONCE_INIT;
  pthread_once(&started, start_helpers);

  pthread_mutex_lock(&lock);
  job.work = work;
  job.argument = argument;
  job.next = 0;
  job.count = count;
  job.range = range;
  pthread_cond_broadcast(&offered);
  take_ranges();
  while (job.busy > 0) {
    pthread_cond_wait(&finished, &lock);
  }
  pthread_mutex_unlock(&lock);
}
