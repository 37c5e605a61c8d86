/* What the editor's program and the player have in common. */
#pragma once

#include <lua.h>

/* Sets the process up, and makes its main Lua state. */
lua_State *program_start(void);

/* Hands the command line to what `module` returns, and gives its result as an exit status. */
int program_run(lua_State *lua, const char *module, int count, char **arguments);
