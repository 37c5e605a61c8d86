/* Reporting why a call failed, and memory that cannot. */
#pragma once

#include "lluna.h"

/* Records the message for ll_last_error() and returns `status`. */
ll_status fail(ll_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));

/* Its argument. NULL ends the process with a message that memory has run out. */
void *checked_memory(void *memory) __attribute__((returns_nonnull));
/* Zeroed memory, and realloc. Running out ends the process with a message. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
/* An allocated copy of `count` items. */
void *duplicate(const void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
