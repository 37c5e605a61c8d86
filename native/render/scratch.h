/* Arrays that are refilled every frame and keep their memory. A zeroed one is empty. */
#pragma once

#include "base/error.h"

#include <stdlib.h>

#define SCRATCH(type)                                                                              \
  struct {                                                                                         \
    __typeof__(type) *items;                                                                       \
    size_t count, capacity;                                                                        \
  }

/* Sets the count. Items that were there stay; new ones are undefined. */
#define SCRATCH_RESIZE(array, size)                                                                \
  ((array).count = (size), (array).items = scratch_reserve((array).items, &(array).capacity,       \
                                                           (array).count, sizeof *(array).items))

/* A pointer to a new last item. */
#define SCRATCH_PUSH(array) (SCRATCH_RESIZE(array, (array).count + 1) + (array).count - 1)

#define SCRATCH_BYTES(array) ((array).count * sizeof *(array).items)

static inline void *scratch_reserve(void *items, size_t *capacity, size_t count, size_t size) {
  if (items && count <= *capacity) {
    return items;
  }
  *capacity = count + count / 2;
  return reallocate(items, *capacity, size);
}
