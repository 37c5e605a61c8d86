/* A function running on a C stack of its own, on the same thread. */
#pragma once

typedef struct fiber fiber;

fiber *fiber_create(void (*run)(void *), void *argument);
/* Runs the fiber until it yields or its function returns. */
void fiber_resume(fiber *self);
void fiber_yield(fiber *self);
void fiber_destroy(fiber *self);
