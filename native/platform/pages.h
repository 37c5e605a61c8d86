/* Memory straight from the system, in huge pages where it has them. */
#pragma once

#include <stddef.h>

enum {
  HUGE_PAGE_BYTES = 1 << 21
};

/* Zeroed memory that is backed only as it is touched, or NULL. `size` is a multiple of
   HUGE_PAGE_BYTES, and so is the address. */
void *pages_map(size_t size);
void pages_unmap(void *start, size_t size);

/* Asks for huge pages under memory that came from elsewhere, and is aligned likewise. */
void pages_prefer_huge(void *start, size_t size);
