/* A Lua state's memory, in which small blocks lie together by size.
   A heap is chunks, a chunk is pages, and a page is blocks of one size. Lua says how large a block
   is when it frees it, so blocks need no headers. */
#include "platform/heap.h"

#include "base/error.h"
#include "platform/pages.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
  GRAIN = 16,
  LARGEST_BLOCK = 1024, /* anything larger comes from malloc */
  PAGE_BYTES = 1 << 14,
  CHUNK_BYTES = HUGE_PAGE_BYTES,
  CHUNK_PAGES = CHUNK_BYTES / PAGE_BYTES,
  STOCKED_CHUNKS = 3,
  SPARE_PAGES = 8 * CHUNK_PAGES /* kept empty, as a heap swells and shrinks with each collection */
};

typedef struct page {
  struct page *next, **link; /* among those with room for its size, or the empty ones */
  void *freed;               /* each freed block starts with the address of the next */
  uint32_t fresh;            /* the offset in the chunk of the first block never handed out */
  uint16_t used, capacity;
} page;

/* This takes up the chunk's first page. */
typedef struct chunk {
  page pages[CHUNK_PAGES];
  uint32_t pages_used;
} chunk;

struct heap {
  page *with_room[LARGEST_BLOCK / GRAIN + 1];
  page *empty;
  size_t empty_count, chunk_count;
};

/* Backed by memory already, for whichever heap grows next. */
static _Atomic(chunk *) stock[STOCKED_CHUNKS];

static chunk *chunk_of(void *inside) {
  return (chunk *)((char *)inside - (uintptr_t)inside % CHUNK_BYTES);
}

static size_t grains(size_t size) {
  return (size + GRAIN - 1) / GRAIN;
}

static void enlist(page **list, page *self) {
  self->next = *list;
  self->link = list;
  if (*list) {
    (*list)->link = &self->next;
  }
  *list = self;
}

static void delist(const page *self) {
  *self->link = self->next;
  if (self->next) {
    self->next->link = self->link;
  }
}

void *heap_map(size_t size) {
  return checked_memory(pages_map((size + CHUNK_BYTES - 1) / CHUNK_BYTES * CHUNK_BYTES));
}

void heap_prefer_huge_pages(void *block, size_t size) {
  if (block && size >= CHUNK_BYTES) {
    char *start = (char *)chunk_of((char *)block + CHUNK_BYTES - 1);
    pages_prefer_huge(start, (char *)chunk_of((char *)block + size) - start);
  }
}

static __attribute__((noinline)) void *take_large(size_t size) {
  void *block = malloc(size);
  heap_prefer_huge_pages(block, size);
  return block;
}

bool heap_stock_is_full(void) {
  bool full = true;
  for (int index = 0; index < STOCKED_CHUNKS; index++) {
    full &= stock[index] != NULL;
  }
  return full;
}

void heap_fill_stock(void) {
  for (int index = 0; index < STOCKED_CHUNKS; index++) {
    chunk *fresh = stock[index] ? NULL : pages_map(CHUNK_BYTES);
    if (fresh) {
      memset(fresh, 0, CHUNK_BYTES);
      chunk *spare = atomic_exchange(&stock[index], fresh);
      if (spare) {
        pages_unmap(spare, CHUNK_BYTES);
      }
    }
  }
}

static chunk *take_chunk(void) {
  for (int index = 0; index < STOCKED_CHUNKS; index++) {
    chunk *stocked = atomic_exchange(&stock[index], NULL);
    if (stocked) {
      return stocked;
    }
  }
  return pages_map(CHUNK_BYTES);
}

static bool add_chunk(heap *self) {
  chunk *added = take_chunk();
  if (!added) {
    return false;
  }
  for (int index = CHUNK_PAGES - 1; index > 0; index--) {
    enlist(&self->empty, &added->pages[index]);
  }
  self->empty_count += CHUNK_PAGES - 1;
  self->chunk_count++;
  return true;
}

static void remove_chunk(heap *self, chunk *unused) {
  for (int index = 1; index < CHUNK_PAGES; index++) {
    delist(&unused->pages[index]);
  }
  self->empty_count -= CHUNK_PAGES - 1;
  self->chunk_count--;
  pages_unmap(unused, CHUNK_BYTES);
}

static __attribute__((noinline)) page *open_page(heap *self, size_t size_class) {
  if (!self->empty && !add_chunk(self)) {
    return NULL;
  }
  page *opened = self->empty;
  delist(opened);
  self->empty_count--;

  chunk *home = chunk_of(opened);
  home->pages_used++;
  *opened = (page){.fresh = (opened - home->pages) * PAGE_BYTES,
                   .capacity = PAGE_BYTES / (size_class * GRAIN)};
  enlist(&self->with_room[size_class], opened);
  return opened;
}

static __attribute__((noinline)) void close_page(heap *self, page *closed) {
  delist(closed);
  enlist(&self->empty, closed);
  self->empty_count++;

  chunk *home = chunk_of(closed);
  if (--home->pages_used == 0 && self->empty_count > SPARE_PAGES) {
    remove_chunk(self, home);
  }
}

static inline void *take(heap *self, size_t size) {
  if (size > LARGEST_BLOCK) {
    return take_large(size);
  }
  size_t size_class = grains(size);
  page *source = self->with_room[size_class];
  source = source ? source : open_page(self, size_class);
  if (!source) {
    return NULL;
  }

  void *block = source->freed;
  if (block) {
    source->freed = *(void **)block;
  } else {
    block = (char *)chunk_of(source) + source->fresh;
    source->fresh += size_class * GRAIN;
  }
  if (++source->used == source->capacity) {
    delist(source);
  }
  return block;
}

static inline void give_back(heap *self, void *block, size_t size) {
  if (!block || size > LARGEST_BLOCK) {
    free(block);
    return;
  }
  page *home = &chunk_of(block)->pages[(uintptr_t)block % CHUNK_BYTES / PAGE_BYTES];
  *(void **)block = home->freed;
  home->freed = block;
  if (home->used == home->capacity) {
    enlist(&self->with_room[grains(size)], home);
  }
  if (--home->used == 0) {
    close_page(self, home);
  }
}

static __attribute__((noinline)) void *move(heap *self, void *block, size_t size, size_t wanted) {
  if (size > LARGEST_BLOCK && wanted > LARGEST_BLOCK) {
    return realloc(block, wanted);
  }
  if (grains(size) == grains(wanted)) {
    return block;
  }
  void *moved = take(self, wanted);
  if (moved) {
    memcpy(moved, block, size < wanted ? size : wanted);
    give_back(self, block, size);
  }
  return moved;
}

void *heap_resize(void *self, void *block, size_t size, size_t wanted) {
  if (wanted == 0) {
    give_back(self, block, size);
    return NULL;
  }
  return block ? move(self, block, size, wanted) : take(self, wanted);
}

heap *heap_create(void) {
  return allocate(1, sizeof(heap));
}

void heap_destroy(heap *self) {
  while (self->empty) {
    remove_chunk(self, chunk_of(self->empty));
  }
  free(self);
}

size_t heap_reserved(const heap *self) {
  return self->chunk_count * CHUNK_BYTES;
}
