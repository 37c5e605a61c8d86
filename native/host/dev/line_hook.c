/* Calling a Lua function for every line would make an interpreted game several times slower. */
#include "host/dev/line_hook.h"

#include <stdbool.h>
#include <string.h>

enum {
  SLOTS = 4096
};

static const char HOOK[] = "lluna.line_hook";

static bool wanted[SLOTS];

static void on_line(lua_State *lua, lua_Debug *event) {
  if (wanted[(unsigned)event->currentline % SLOTS]) {
    lua_getfield(lua, LUA_REGISTRYINDEX, HOOK);
    lua_pushinteger(lua, event->currentline);
    lua_call(lua, 1, 0);
  }
}

int line_hook_set(lua_State *lua) {
  lua_settop(lua, 2);
  bool chosen = lua_istable(lua, 2);
  memset(wanted, !chosen, sizeof wanted);
  for (lua_pushnil(lua); chosen && lua_next(lua, 2); lua_pop(lua, 1)) {
    wanted[(unsigned)lua_tointeger(lua, -2) % SLOTS] = true;
  }

  lua_settop(lua, 1);
  lua_setfield(lua, LUA_REGISTRYINDEX, HOOK);
  lua_sethook(lua, on_line, LUA_MASKLINE, 0);
  return 0;
}
