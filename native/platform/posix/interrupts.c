/* Getting the main thread's attention, whatever it is doing, without disturbing what it waits for.

   A signal that reaches a thread in poll or nanosleep ends that call: a script's sleep would be
   cut short, and SDL, which starts its wait afresh, would never get to the end of it. So the signal
   comes from a timer on the thread's processor time, which Linux delivers between system calls.
   A thread that has not run enough for that is asleep, and the watching thread acts for it. */
#include "platform/interrupts.h"

#include "platform/thread.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* Debuggers pass this one on without stopping, and nothing else here uses it. */
#define INTERRUPT_SIGNAL SIGURG

/* A longer gap between two looks is the machine asleep or the process stopped. */
static const double LONGEST_GAP = 0.25;

/* The lock, which a signal handler can try for. */
static atomic_flag busy = ATOMIC_FLAG_INIT;

static struct {
  clockid_t clock; /* the target's processor time */
  timer_t timer;
  atomic_bool awaited; /* the timer is armed, and its signal has not come */
  double period;
  bool (*is_due)(double);
  void (*interrupt)(void);
} watch;

static bool (*fault_handler)(uintptr_t);
static struct sigaction usual_fault_action;

void interrupts_lock(void) {
  while (atomic_flag_test_and_set(&busy)) {
    sched_yield();
  }
}

void interrupts_unlock(void) {
  atomic_flag_clear(&busy);
}

/* Has the signal sent once the target has run for any time at all, or calls that off. */
static void set_timer(bool armed) {
  watch.awaited = armed;
  timer_settime(watch.timer, 0, &(struct itimerspec){.it_value.tv_nsec = armed}, NULL);
}

static bool is_running(void) {
  struct timespec first, second;
  clock_gettime(watch.clock, &first);
  clock_gettime(watch.clock, &second);
  return first.tv_nsec != second.tv_nsec;
}

static void look(double elapsed) {
  if (!watch.is_due(elapsed)) {
    if (watch.awaited) {
      set_timer(false);
    }
  } else if (!watch.awaited) {
    set_timer(true);
  } else if (!is_running()) {
    watch.interrupt();
  }
}

static void keep_watch(void *unused) {
  (void)unused;
  for (double before = ll_clock();;) {
    thread_sleep(watch.period);
    double now = ll_clock();
    interrupts_lock();
    look(fmin(now - before, LONGEST_GAP));
    interrupts_unlock();
    before = now;
  }
}

static void on_interrupt(int number) {
  (void)number;
  int saved = errno;
  if (!atomic_flag_test_and_set(&busy)) {
    watch.interrupt();
    atomic_flag_clear(&busy);
  }
  watch.awaited = false;
  errno = saved;
}

void interrupts_start(double period, bool (*is_due)(double), void (*interrupt)(void)) {
  watch.period = period;
  watch.is_due = is_due;
  watch.interrupt = interrupt;
  struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
  sigaction(INTERRUPT_SIGNAL, &action, NULL);

  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = INTERRUPT_SIGNAL};
  event._sigev_un._tid = gettid(); /* glibc 2.36 has no other name for it. */
  pthread_getcpuclockid(pthread_self(), &watch.clock);
  bool timed = timer_create(watch.clock, &event, &watch.timer) == 0;
  thread *watcher = timed ? thread_start("lluna watchdog", keep_watch, NULL) : NULL;
  if (watcher) {
    thread_detach(watcher);
  }
}

void interrupts_allow_code(uintptr_t start, size_t size, bool allowed) {
  uintptr_t first = start - start % (uintptr_t)sysconf(_SC_PAGESIZE);
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  mprotect((void *)first, start + size - first, PROT_READ | (allowed ? PROT_EXEC : 0));
}

static void on_fault(int number, siginfo_t *about, void *context) {
  (void)number;
  (void)context;
  if (!fault_handler || !fault_handler((uintptr_t)about->si_addr)) {
    interrupts_catch_faults(NULL);
  }
}

void interrupts_catch_faults(bool (*caught)(uintptr_t)) {
  if (caught && !fault_handler) {
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    sigaddset(&action.sa_mask, INTERRUPT_SIGNAL);
    sigaction(SIGSEGV, &action, &usual_fault_action);
  } else if (!caught && fault_handler) {
    sigaction(SIGSEGV, &usual_fault_action, NULL);
  }
  fault_handler = caught;
}
