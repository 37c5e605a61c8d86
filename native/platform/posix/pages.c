/* Anonymous mappings, in transparent huge pages. */
#include "platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>

void *pages_map(size_t size) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  char *mapped = mmap(NULL, size + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (mapped == MAP_FAILED) {
    return NULL;
  }
  /* As high as it can be, so that it adjoins the last and the system keeps them as one. */
  char *start = mapped + HUGE_PAGE_BYTES - (uintptr_t)mapped % HUGE_PAGE_BYTES;
  size_t before = start - mapped;
  munmap(mapped, before);
  if (before < HUGE_PAGE_BYTES) {
    munmap(start + size, HUGE_PAGE_BYTES - before);
  }
  pages_prefer_huge(start, size);
  return start;
}

void pages_unmap(void *start, size_t size) {
  munmap(start, size);
}

void pages_prefer_huge(void *start, size_t size) {
  madvise(start, size, MADV_HUGEPAGE);
}
