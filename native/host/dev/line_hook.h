/* A line hook that calls into Lua only for chosen line numbers, for the debugger. */
#pragma once

#include <lua.h>

/* host.hook_lines(hook, lines): calls hook(line) before each line, until debug.sethook(). Given a
   set of line numbers, it skips nearly all others. One state may use it at a time. */
int line_hook_set(lua_State *lua);
