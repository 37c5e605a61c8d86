/* Threads, and what they share memory by. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct thread thread;

/* Calls `run` on a new thread, which gets no signal but its own faults. NULL if the system has none
   to give. Debuggers show the first 15 bytes of `name`. */
thread *thread_start(const char *name, void (*run)(void *argument), void *argument);
/* Either frees `self`. The first waits for `run` to return; the second lets it go on alone. */
void thread_join(thread *self);
void thread_detach(thread *self);

/* How many processors this process may use: at least 1. */
int thread_processor_count(void);
/* Has the calling thread give way to the others from now on. */
void thread_lower_priority(void);
void thread_sleep(double seconds);
/* The processor time that the calling thread has used. Safe in a signal handler. */
double thread_processor_seconds(void);

/* Zeroed, either is ready for use, and neither needs freeing. Don't move one that is in use. */
typedef struct mutex {
  uint64_t opaque[6];
} mutex;

typedef struct condition {
  uint64_t opaque[6];
} condition;

/* A thread may not lock a mutex that it holds. */
void mutex_lock(mutex *self);
void mutex_unlock(mutex *self);

/* Lets go of `held` while it waits. It may return for no reason, so call it in a loop. */
void condition_wait(condition *self, mutex *held);
/* The same, but gives up after `seconds`, and then returns false. */
bool condition_wait_for(condition *self, mutex *held, double seconds);
void condition_signal(condition *self);
void condition_broadcast(condition *self);
