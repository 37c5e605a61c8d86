/* Memory for a Lua state. Small blocks of one size lie side by side, in huge pages where the system
   has them, so that a loop over things that were made together reads memory in order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct heap heap;

heap *heap_create(void);
/* Every block must have been freed. */
void heap_destroy(heap *self);
/* As realloc, for a block (or NULL) that has `size` bytes; a `wanted` of 0 frees it. This is a
   lua_Alloc. NULL when memory runs out, and the block is then unchanged. */
void *heap_resize(void *self, void *block, size_t size, size_t wanted);
/* The bytes held for small blocks, in use or not. */
size_t heap_reserved(const heap *self);

/* The first touch of a huge page takes 5 to 30 ms if the system has to make room for it, or a
   virtual machine to ask its host. So any thread may get a few ready, for heaps to grow into. */
void heap_fill_stock(void);
bool heap_stock_is_full(void);

/* Asks for huge pages for as much of a block as they fit in, before it is first touched.
   Having a few megabytes handed out in small pages takes longer than reading a file into them. */
void heap_prefer_huge_pages(void *block, size_t size);

/* A large zeroed array in the same kind of pages, backed only as it is touched and never freed. */
void *heap_map(size_t size) __attribute__((returns_nonnull));
