/* Threads as pthreads, whose locks and conditions start as zeroes on Linux. */
#include "platform/thread.h"

#include "base/error.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(mutex), "a mutex has room");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(condition), "a condition has room");

enum {
  NAME_SIZE = 16,
  NANOSECONDS = 1000000000
};

struct thread {
  pthread_t id;
};

/* The new thread frees this, since a detached one may start after its `thread` has gone. */
typedef struct start {
  char name[NAME_SIZE];
  void (*run)(void *);
  void *argument;
} start;

static void *begin(void *given) {
  start self = *(start *)given;
  free(given);
  pthread_setname_np(pthread_self(), self.name);
  self.run(self.argument);
  return NULL;
}

thread *thread_start(const char *name, void (*run)(void *), void *argument) {
  start *given = allocate(1, sizeof *given);
  *given = (start){.run = run, .argument = argument};
  snprintf(given->name, sizeof given->name, "%s", name);

  /* A thread starts with its maker's mask. Faults stay open, so that a crash is still reported. */
  sigset_t blocked, usual;
  sigfillset(&blocked);
  static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
  for (size_t index = 0; index < sizeof FAULTS / sizeof *FAULTS; index++) {
    sigdelset(&blocked, FAULTS[index]);
  }
  pthread_sigmask(SIG_BLOCK, &blocked, &usual);
  pthread_t id;
  bool started = pthread_create(&id, NULL, begin, given) == 0;
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  if (!started) {
    free(given);
    return NULL;
  }
  return duplicate(&(thread){id}, 1, sizeof(thread));
}

void thread_join(thread *self) {
  pthread_join(self->id, NULL);
  free(self);
}

void thread_detach(thread *self) {
  pthread_detach(self->id);
  free(self);
}

int thread_processor_count(void) {
  cpu_set_t usable;
  return sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
}

/* A batch thread does not take the processor from the one that wakes it. It is only a little
   nicer, since on a busy machine the main thread may be waiting for it. */
void thread_lower_priority(void) {
  enum {
    NICER_BY = 5
  };
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + NICER_BY);
}

static struct timespec time_after(double seconds) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  int64_t later = now.tv_nsec + (int64_t)(seconds * NANOSECONDS);
  return (struct timespec){now.tv_sec + later / NANOSECONDS, later % NANOSECONDS};
}

void thread_sleep(double seconds) {
  struct timespec end = time_after(seconds);
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) {
  }
}

double thread_processor_seconds(void) {
  struct timespec used;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (double)used.tv_sec + (double)used.tv_nsec / NANOSECONDS;
}

void mutex_lock(mutex *self) {
  pthread_mutex_lock((pthread_mutex_t *)self);
}

void mutex_unlock(mutex *self) {
  pthread_mutex_unlock((pthread_mutex_t *)self);
}

void condition_wait(condition *self, mutex *held) {
  pthread_cond_wait((pthread_cond_t *)self, (pthread_mutex_t *)held);
}

bool condition_wait_for(condition *self, mutex *held, double seconds) {
  struct timespec end = time_after(seconds);
  return pthread_cond_clockwait((pthread_cond_t *)self, (pthread_mutex_t *)held, CLOCK_MONOTONIC,
                                &end) == 0;
}

void condition_signal(condition *self) {
  pthread_cond_signal((pthread_cond_t *)self);
}

void condition_broadcast(condition *self) {
  pthread_cond_broadcast((pthread_cond_t *)self);
}
