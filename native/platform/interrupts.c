/* Getting the main thread's attention, whatever it is doing. */
#include "platform/interrupts.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* Debuggers pass this one on without stopping, and nothing else here uses it. */
#define INTERRUPT_SIGNAL SIGURG

/* A longer gap between two looks is the machine asleep or the process stopped. */
static const double LONGEST_GAP = 0.25;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
  pthread_t target;
  double period;
  bool (*is_due)(double);
  void (*interrupt)(void);
} watch;

static bool (*fault_handler)(uintptr_t);
static struct sigaction usual_fault_action;

void interrupts_lock(void) {
  pthread_mutex_lock(&lock);
}

void interrupts_unlock(void) {
  pthread_mutex_unlock(&lock);
}

static void *keep_watch(void *unused) {
  sigset_t every_signal;
  sigfillset(&every_signal);
  pthread_sigmask(SIG_BLOCK, &every_signal, NULL);

  for (double before = ll_clock();;) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(watch.period * 1e9)}, NULL);
    double now = ll_clock();
    interrupts_lock();
    bool due = watch.is_due(fmin(now - before, LONGEST_GAP));
    interrupts_unlock();
    if (due) {
      pthread_kill(watch.target, INTERRUPT_SIGNAL);
    }
    before = now;
  }
  return unused;
}

static void on_interrupt(int number) {
  (void)number;
  int saved = errno;
  watch.interrupt();
  errno = saved;
}

void interrupts_start(double period, bool (*is_due)(double), void (*interrupt)(void)) {
  watch.target = pthread_self();
  watch.period = period;
  watch.is_due = is_due;
  watch.interrupt = interrupt;
  struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
  sigaction(INTERRUPT_SIGNAL, &action, NULL);

  pthread_t thread;
  if (pthread_create(&thread, NULL, keep_watch, NULL) == 0) {
    pthread_detach(thread);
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
