/* Reporting why a call failed, and memory that cannot. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char last_error[2048];

const char *ll_last_error(void) {
  return last_error;
}

ll_status fail(ll_status status, const char *format, ...) {
  /* The arguments may include the previous message. */
  char message[sizeof last_error];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);

  memcpy(last_error, message, sizeof last_error);
  return status;
}

void *checked_memory(void *memory) {
  if (!memory) {
    fputs("lluna: out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  return memory;
}

void *allocate(size_t count, size_t size) {
  return checked_memory(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size) {
  size_t bytes;
  bool too_many = __builtin_mul_overflow(count ? count : 1, size, &bytes);
  return checked_memory(too_many ? NULL : realloc(memory, bytes));
}

void *duplicate(const void *memory, size_t count, size_t size) {
  void *copy = reallocate(NULL, count, size);
  return count ? memcpy(copy, memory, count * size) : copy;
}
