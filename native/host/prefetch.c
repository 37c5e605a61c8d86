/* Where Lua values lie in memory, and asking the processor for them before they are needed. */
#include "host/prefetch.h"

#include "lluna.h"

#include <lauxlib.h>

enum {
  LINE = 64,
  NODE_BYTES = 24,
  MOST_NODES = 16,
  CDATA_BEFORE = 8, /* its type, which is checked before its members are read */
  CDATA_BYTES = 24, /* a vec3; nothing says how large one is */
  RECENT = 32
};

/* LuaJIT's table, as every build that takes our allocator lays it out. Should that change, the
   wrong lines would be asked for, which costs only time: no address from here is ever read. */
typedef struct table_layout {
  uintptr_t others[5];
  uintptr_t nodes;
  uint32_t array_size, last_node;
  uintptr_t free_node;
} table_layout;

typedef struct listing {
  uintptr_t *lines;
  int count, capacity;
  uintptr_t recent[RECENT]; /* neighbours share lines, and each need only be asked for once */
} listing;

static void add(listing *self, uintptr_t start, size_t size) {
  for (uintptr_t line = start / LINE; line * LINE < start + size; line++) {
    if (self->recent[line % RECENT] != line) {
      self->recent[line % RECENT] = line;
      if (self->count < self->capacity) {
        self->lines[self->count] = line * LINE;
      }
      self->count++;
    }
  }
}

static void add_table(listing *self, const table_layout *table) {
  size_t nodes = table->last_node < MOST_NODES ? table->last_node + 1 : MOST_NODES;
  add(self, (uintptr_t)table, sizeof *table);
  add(self, table->nodes, nodes * NODE_BYTES);
}

int prefetch_list_lines(lua_State *lua) {
  int count = luaL_checkint(lua, 2);
  listing self = {.lines = (uintptr_t *)lua_topointer(lua, 3), .capacity = luaL_checkint(lua, 4)};
  for (int index = 1; index <= count; index++) {
    lua_rawgeti(lua, 1, index);
    if (lua_istable(lua, -1)) {
      add_table(&self, lua_topointer(lua, -1));
    } else if (lua_type(lua, -1) == LUA_TNUMBER) {
      add(&self, (uintptr_t)lua_tonumber(lua, -1), 1);
    } else {
      add(&self, (uintptr_t)lua_topointer(lua, -1) - CDATA_BEFORE, CDATA_BEFORE + CDATA_BYTES);
    }
    lua_pop(lua, 1);
  }
  lua_pushinteger(lua, self.count);
  return 1;
}

void ll_fetch_turn(ll_fetch *self) {
  const uintptr_t *line = self->lines + self->next, *end = line + self->width;
  self->next += self->width;
  self->turn++;
  for (; line < end; line++) {
    __builtin_prefetch((const void *)*line); /* NOLINT(performance-no-int-to-ptr) */
  }
}
