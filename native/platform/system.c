/* The clock, the program's own files, locks and fibers. */
#include "platform/system.h"

#include "base/error.h"
#include "bundle/bundle.h"

#include <SDL.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

double ll_clock(void) {
  return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

bool ll_file_lock(int32_t descriptor) {
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

const char *system_share_folder(void) {
  static char folder[PATH_MAX];
  if (!folder[0] && bundle_root()) {
    snprintf(folder, sizeof folder, "%s/share", bundle_root());
  } else if (!folder[0]) {
    char *base = SDL_GetBasePath();
    snprintf(folder, sizeof folder, "%sshare", base ? base : "");
    SDL_free(base);
  }
  return folder;
}

char *system_read_file(const char *path, size_t *size) {
  FILE *file = bundle_open(path);
  char *contents = file ? SDL_LoadFile_RW(SDL_RWFromFP(file, SDL_TRUE), size, 1) : NULL;
  if (!contents) {
    fail(LL_FAILED, "%s: %s", path, strerror(errno));
  }
  return contents;
}

void system_free_file(char *contents) {
  SDL_free(contents);
}

int system_mute_errors(void) {
  int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  int nowhere = saved < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere >= 0) {
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  return saved;
}

void system_unmute_errors(int saved) {
  if (saved >= 0) {
    dup2(saved, STDERR_FILENO);
    close(saved);
  }
}

enum {
  FIBER_STACK_SIZE = 8 << 20,
  FIBER_GUARD_SIZE = 64 << 10
};

struct fiber {
  ucontext_t inside, outside;
  void (*run)(void *);
  void *argument;
  char *stack;
};

/* makecontext passes only ints, so a starting fiber finds itself here. */
static fiber *resuming;

static void fiber_start(void) {
  resuming->run(resuming->argument);
}

fiber *fiber_create(void (*run)(void *), void *argument) {
  char *stack = mmap(NULL, FIBER_STACK_SIZE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) { /* NOLINT(performance-no-int-to-ptr) */
    fail(LL_FAILED, "cannot make a stack: %s", strerror(errno));
    return NULL;
  }
  mprotect(stack, FIBER_GUARD_SIZE, PROT_NONE);

  fiber *self = allocate(1, sizeof *self);
  *self = (fiber){.run = run, .argument = argument, .stack = stack};
  getcontext(&self->inside);
  self->inside.uc_stack = (stack_t){.ss_sp = self->stack, .ss_size = FIBER_STACK_SIZE};
  self->inside.uc_link = &self->outside;
  makecontext(&self->inside, fiber_start, 0);
  return self;
}

void fiber_resume(fiber *self) {
  resuming = self;
  swapcontext(&self->outside, &self->inside);
}

void fiber_yield(fiber *self) {
  swapcontext(&self->inside, &self->outside);
}

void fiber_destroy(fiber *self) {
  munmap(self->stack, FIBER_STACK_SIZE);
  free(self);
}
