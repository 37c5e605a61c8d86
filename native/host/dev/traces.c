/* Where the machine code is that a Lua state has compiled, and which script each piece is from. */
#include "host/dev/traces.h"

#include "base/error.h"
#include "platform/interrupts.h"

#include <stdlib.h>
#include <string.h>

void traces_add(trace_list *self, uintptr_t start, size_t size, const char *position) {
  if (self->count == self->capacity) {
    self->capacity = self->capacity * 2 + 64;
    self->items = reallocate(self->items, self->capacity, sizeof *self->items);
  }
  self->items[self->count++] = (trace){start, size, duplicate(position, strlen(position) + 1, 1)};
}

void traces_clear(trace_list *self) {
  for (uint32_t index = 0; index < self->count; index++) {
    free(self->items[index].position);
  }
  free(self->items);
  *self = (trace_list){0};
}

void traces_allow(const trace_list *self, bool allowed) {
  for (uint32_t index = 0; index < self->count; index++) {
    interrupts_allow_code(self->items[index].start, self->items[index].size, allowed);
  }
}

const trace *traces_find(const trace_list *self, uintptr_t address) {
  for (uint32_t index = 0; index < self->count; index++) {
    if (address - self->items[index].start < self->items[index].size) {
      return &self->items[index];
    }
  }
  return NULL;
}
