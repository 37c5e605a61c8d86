/* Fibers as ucontexts. */
#include "platform/fiber.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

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
