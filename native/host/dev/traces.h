/* Where the machine code is that a Lua state has compiled, and which script each piece is from. */
#pragma once

#include "lluna.h"

typedef struct trace {
  uintptr_t start;
  size_t size;
  char *position; /* "path:line", or empty for the engine's own code */
} trace;

typedef struct trace_list {
  trace *items;
  uint32_t count, capacity;
} trace_list;

void traces_add(trace_list *self, uintptr_t start, size_t size, const char *position);
void traces_clear(trace_list *self);

/* These two may be called in a signal handler. */
void traces_allow(const trace_list *self, bool allowed);
const trace *traces_find(const trace_list *self, uintptr_t address);
