/* Stops a Lua state whose scripts do not return. */
#pragma once

#include <lua.h>

typedef struct watchdog watchdog;

/* Leaves the state's stack for good. It may be called in a signal handler, but then only in place
   of an instruction of compiled Lua, so the whole C library can be used. */
typedef void watchdog_abandon(void *argument, const char *reason);

/* Adds `watch` and `abandon` to the state's `lluna.host`. It is idle until `watch` is called. */
watchdog *watchdog_create(lua_State *lua, watchdog_abandon *abandon, void *argument);
void watchdog_destroy(watchdog *self);

/* Says whose state runs from now on, and returns whose did. */
watchdog *watchdog_switch(watchdog *next);

/* Gives the main state a watchdog, which abandons it by ending the process with status 1. */
void watchdog_guard_process(lua_State *lua);
