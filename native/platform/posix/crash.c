/* A crashing program's last words, for a bug report. */
#include "platform/crash.h"

#include "base/error.h"

#include <execinfo.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  FRAMES = 48,
  STACK_SIZE = 1 << 16,
  OVERFLOW_REACH = 1 << 20, /* how far from the stack's end the access that overflows it may be */
};

/* Made ready beforehand, because the stack may run out inside malloc. */
static struct {
  uintptr_t stack_end;
  int descriptor;
  char *report;
  size_t size;
} overflow;

/* A handler needs a stack of its own, since the usual one may be what has run out. */
static void lend_stack(void) {
  static char stack[STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
}

static void say(const char *text) {
  (void)!write(STDERR_FILENO, text, strlen(text));
}

static void on_crash(int number) {
  say("lluna: internal error: ");
  say(sigdescr_np(number));
  say(". The C stack, in which a bare address is compiled Lua:\n");
  void *frames[FRAMES];
  backtrace_symbols_fd(frames, backtrace(frames, FRAMES), STDERR_FILENO);
  raise(number);
}

void crash_report_from_now(void) {
  /* The first call loads the unwinder, which a signal handler cannot safely do. */
  void *frame = NULL;
  backtrace(&frame, 1);

  lend_stack();
  static const int FATAL[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
  struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
  for (size_t index = 0; index < sizeof FATAL / sizeof *FATAL; index++) {
    sigaction(FATAL[index], &action, NULL);
  }
}

/* After any other fault it returns, to meet the fault again with no handler. */
static void on_fault(int number, siginfo_t *info, void *context) {
  (void)number;
  (void)context;
  uintptr_t address = (uintptr_t)info->si_addr;
  if (address > overflow.stack_end - OVERFLOW_REACH &&
      address < overflow.stack_end + OVERFLOW_REACH &&
      write(overflow.descriptor, overflow.report, overflow.size) > 0) {
    _exit(EXIT_FAILURE);
  }
}

void crash_report_overflow(FILE *stream, const char *report, size_t size) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) {
    return;
  }
  void *stack_end;
  size_t stack_size;
  pthread_attr_getstack(&attributes, &stack_end, &stack_size);
  pthread_attr_destroy(&attributes);
  overflow.stack_end = (uintptr_t)stack_end;
  overflow.descriptor = fileno(stream);
  overflow.report = duplicate(report, size, 1);
  overflow.size = size;

  lend_stack();
  struct sigaction action = {.sa_sigaction = on_fault,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  sigaction(SIGSEGV, &action, NULL);
}
