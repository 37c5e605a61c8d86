/* Arrays that never move, whose items are reached by generational handles and tagged by owner. */
#pragma once

#include "lluna.h"

/* The first member of every pooled struct. */
typedef struct pool_item {
  ll_handle handle; /* negated while the slot is free */
  uint32_t owner;
  uint32_t next_free;
} pool_item;

/* Declare one as a static with POOL(); it sets itself up on first use. */
typedef struct pool {
  const char *noun;
  size_t item_size;
  uint32_t capacity;
  void (*destroy)(ll_handle); /* called for what an owner leaves behind; NULL if its holder does */
  char *items;
  uint32_t used; /* slots handed out so far; slot 0 never is, so 0 can mean "no index" */
  uint32_t first_free;
  uint32_t alive;
  struct pool *next;
} pool;

enum {
  POOL_MAX_CAPACITY = 1 << LL_HANDLE_INDEX_BITS
};

#define POOL(type, name, limit, destructor)                                                        \
  { .noun = (name), .item_size = sizeof(type), .capacity = (limit), .destroy = (destructor) }

/* Loops over the live items of a pool. The body may remove any of them. */
#define POOL_EACH(type, variable, source)                                                          \
  for (__typeof__(type) *(variable) = pool_after(source, NULL); (variable);                        \
       (variable) = pool_after(source, variable))

/* Gives a pool that has not been used its zeroed memory, where the usual kind will not do. */
void pool_start(pool *self, void *items);
/* A zeroed item with a new handle, or NULL (with the error set) when the pool is full. */
void *pool_add(pool *self);
void pool_remove(pool *self, void *item);
void *pool_after(const pool *self, const void *item);

static inline uint32_t handle_index(ll_handle handle) {
  return (uint32_t)(handle & (POOL_MAX_CAPACITY - 1));
}

/* The item, or NULL if the handle is stale. */
static inline void *pool_find(const pool *self, ll_handle handle) {
  uint32_t index = handle_index(handle);
  if (handle <= 0 || index >= self->used) {
    return NULL;
  }
  pool_item *item = (pool_item *)(self->items + index * self->item_size);
  return item->handle == handle ? item : NULL;
}

/* Sets the error for a stale handle of this pool and returns LL_STALE. */
ll_status pool_stale(const pool *self);

/* As pool_find, but a stale handle also sets the error. */
static inline void *pool_get(const pool *self, ll_handle handle) {
  void *item = pool_find(self, handle);
  if (!item) {
    pool_stale(self);
  }
  return item;
}

/* Tags items made from now on, and returns the previous tag. Owner 0 is the process itself:
   switch to it around caches that must outlive a guest. */
uint32_t owner_switch(uint32_t owner);
/* Destroys what `owner` made, in every pool. */
void owner_release(uint32_t owner);
