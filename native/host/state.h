/* Making Lua states that can reach the engine. */
#pragma once

#include <lua.h>
#include <stdbool.h>

/* A state with the standard libraries, the engine's module path and the `lluna.host` module. */
lua_State *state_create(void);
void state_destroy(lua_State *lua);

/* Calls what `require(module)` returns with the `count` values on top of the stack. Leaves one
   value: its result, or else the error with a traceback. */
bool state_call_module(lua_State *lua, const char *module, int count);

/* Adds a function to the `lluna.host` module, with `data` as its upvalue. */
void state_add_host_function(lua_State *lua, const char *name, lua_CFunction function, void *data);
