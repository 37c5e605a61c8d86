/* Guests: further Lua states, each on a C stack of its own. */
#include "base/error.h"
#include "base/pool.h"
#include "host/dev/line_hook.h"
#include "host/dev/watchdog.h"
#include "host/state.h"
#include "platform/fiber.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

typedef struct guest {
  pool_item item;
  lua_State *lua;
  fiber *fiber;
  watchdog *watchdog;
  char *module;
  int32_t state;
  bool running;
  /* Whichever side has just given up its turn left this for the other, and keeps it alive. */
  const char *message;
  size_t message_size;
  char *posted;
  size_t posted_size;
} guest;

static pool guests = POOL(guest, "guest", 16, ll_guest_destroy);

static uint32_t owner_of(const guest *self) {
  return handle_index(self->item.handle);
}

/* host.yield(reply): a C function, not an FFI call, so no compiled trace is ever left suspended. */
static int yield_to_host(lua_State *lua) {
  guest *self = lua_touserdata(lua, lua_upvalueindex(1));
  self->message = luaL_checklstring(lua, 1, &self->message_size);
  fiber_yield(self->fiber);
  lua_pushlstring(lua, self->message, self->message_size);
  return 1;
}

/* host.post(bytes) */
static int post_to_host(lua_State *lua) {
  guest *self = lua_touserdata(lua, lua_upvalueindex(1));
  size_t size = 0;
  const char *bytes = luaL_checklstring(lua, 1, &size);
  self->posted = reallocate(self->posted, self->posted_size + size + 1, 1);
  memcpy(self->posted + self->posted_size, bytes, size);
  self->posted_size += size;
  return 0;
}

static void abandon_guest(void *argument, const char *reason) {
  guest *self = argument;
  self->state = LL_GUEST_ABANDONED;
  self->message = reason;
  self->message_size = strlen(reason);
  fiber_yield(self->fiber);
}

static void run_guest(void *argument) {
  guest *self = argument;
  lua_pushlstring(self->lua, self->message, self->message_size);
  bool returned = state_call_module(self->lua, self->module, 1);
  self->state = returned ? LL_GUEST_ENDED : LL_GUEST_FAILED;
  self->message = lua_tolstring(self->lua, -1, &self->message_size);
}

ll_guest ll_guest_create(const char *module) {
  guest *self = pool_add(&guests);
  if (!self) {
    return 0;
  }
  self->fiber = fiber_create(run_guest, self);
  if (!self->fiber) {
    pool_remove(&guests, self);
    return 0;
  }

  self->module = duplicate(module, strlen(module) + 1, 1);
  self->lua = state_create();
  self->watchdog = watchdog_create(self->lua, abandon_guest, self);
  state_add_host_function(self->lua, "yield", yield_to_host, self);
  state_add_host_function(self->lua, "post", post_to_host, self);
  state_add_host_function(self->lua, "hook_lines", line_hook_set, NULL);
  return self->item.handle;
}

int32_t ll_guest_resume(ll_guest handle, const char *message, size_t size) {
  guest *self = pool_get(&guests, handle);
  if (!self || self->running) {
    return LL_GUEST_FAILED;
  }
  if (self->state != LL_GUEST_WAITING) {
    return self->state;
  }

  self->message = message;
  self->message_size = size;
  self->posted_size = 0;
  self->running = true;
  watchdog *previous_watchdog = watchdog_switch(self->watchdog);
  uint32_t previous_owner = owner_switch(owner_of(self));
  fiber_resume(self->fiber);
  owner_switch(previous_owner);
  watchdog_switch(previous_watchdog);
  self->running = false;
  return self->state;
}

const char *ll_guest_reply(ll_guest handle, size_t *size) {
  const guest *self = pool_get(&guests, handle);
  bool present = self && self->message;
  *size = present ? self->message_size : 0;
  return present ? self->message : "";
}

const char *ll_guest_posted(ll_guest handle, size_t *size) {
  const guest *self = pool_get(&guests, handle);
  *size = self ? self->posted_size : 0;
  return *size ? self->posted : "";
}

void ll_guest_destroy(ll_guest handle) {
  guest *self = pool_find(&guests, handle);
  if (!self || self->running) {
    return;
  }

  state_destroy(self->lua);
  watchdog_destroy(self->watchdog);
  owner_release(owner_of(self));
  fiber_destroy(self->fiber);
  free(self->module);
  free(self->posted);
  pool_remove(&guests, self);
}
