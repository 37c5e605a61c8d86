/* The program: hands the command line to Lua, which owns everything from there. */
#include "host/program.h"

#include "host/state.h"
#include "lluna.h"
#include "platform/crash.h"
#include "platform/process.h"

#include <stdio.h>
#include <stdlib.h>

lua_State *program_start(void) {
  /* Keeps `print` in step with diagnostics when both go to one pipe. */
  setvbuf(stdout, NULL, _IOLBF, 0);
  process_survive_size_limit();
  crash_report_from_now();
  return state_create();
}

int program_run(lua_State *lua, const char *module, int count, char **arguments) {
  lua_createtable(lua, count, 0);
  for (int index = 1; index < count; index++) {
    lua_pushstring(lua, arguments[index]);
    lua_rawseti(lua, -2, index);
  }

  int status = EXIT_FAILURE;
  if (state_call_module(lua, module, 1)) {
    status = (int)lua_tointeger(lua, -1);
  } else {
    fprintf(stderr, "lluna: internal error: %s\n", lua_tostring(lua, -1));
  }

  ll_window_close();
  return status;
}
