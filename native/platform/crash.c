/* A crashing program's last words, for a bug report. */
#include "platform/crash.h"

#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
  FRAMES = 48,
  STACK_SIZE = 1 << 16
};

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

  static char stack[STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  static const int FATAL[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
  struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
  for (size_t index = 0; index < sizeof FATAL / sizeof *FATAL; index++) {
    sigaction(FATAL[index], &action, NULL);
  }
}
