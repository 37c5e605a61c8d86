/* Arrays that never move, whose items are reached by generational handles and tagged by owner. */
#include "base/pool.h"

#include "base/error.h"

#include <string.h>

/* Lua's bit operations are exact below 2^51. */
#define HANDLE_LIMIT ((ll_handle)1 << 51)

static pool *every_pool;
static uint32_t current_owner;

static pool_item *slot(const pool *self, uint32_t index) {
  return (pool_item *)(self->items + index * self->item_size);
}

void pool_start(pool *self, void *items) {
  self->items = items;
  self->used = 1;
  self->next = every_pool;
  every_pool = self;
}

void *pool_add(pool *self) {
  if (!self->items) {
    /* The system backs a large zeroed block only as its pages are touched. */
    pool_start(self, allocate(self->capacity, self->item_size));
  }

  uint32_t index = self->first_free;
  ll_handle previous = 0;
  if (index) {
    self->first_free = slot(self, index)->next_free;
    previous = -slot(self, index)->handle;
  } else if (self->used < self->capacity) {
    index = self->used++;
    previous = index;
  } else {
    fail(LL_FAILED, "cannot make another %s: the limit is %u", self->noun, self->capacity - 1);
    return NULL;
  }

  pool_item *item = memset(slot(self, index), 0, self->item_size);
  item->handle = previous + POOL_MAX_CAPACITY;
  item->owner = current_owner;
  self->alive++;
  return item;
}

void pool_remove(pool *self, void *item) {
  pool_item *header = item;
  /* A slot that has used up its generations is retired, so no handle ever comes back. */
  if (header->handle + POOL_MAX_CAPACITY < HANDLE_LIMIT) {
    header->next_free = self->first_free;
    self->first_free = handle_index(header->handle);
  }
  header->handle = -header->handle;
  self->alive--;
}

void *pool_after(const pool *self, const void *item) {
  uint32_t index = item ? ((const char *)item - self->items) / self->item_size + 1 : 1;
  for (; index < self->used; index++) {
    if (slot(self, index)->handle > 0) {
      return slot(self, index);
    }
  }
  return NULL;
}

ll_status pool_stale(const pool *self) {
  return fail(LL_STALE, "the %s has been destroyed", self->noun);
}

uint32_t owner_switch(uint32_t owner) {
  uint32_t previous = current_owner;
  current_owner = owner;
  return previous;
}

void owner_release(uint32_t owner) {
  for (pool *each = every_pool; each; each = each->next) {
    if (!each->destroy) {
      continue;
    }
    POOL_EACH (pool_item, item, each) {
      if (item->owner == owner) {
        each->destroy(item->handle);
      }
    }
  }
}

uint32_t ll_handle_count(void) {
  uint32_t count = 0;
  for (const pool *each = every_pool; each; each = each->next) {
    count += each->alive;
  }
  return count;
}
