/* The program: hands the command line to Lua, which owns everything from there. */
#include "host/program.h"

#include "host/state.h"
#include "host/watchdog.h"
#include "lluna.h"
#include "platform/crash.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void abandon_process(void *unused, const char *reason) {
  (void)unused;
  fprintf(stderr, "%.*s\n", (int)strcspn(reason, "\n"), reason);
  fflush(NULL);
  _Exit(EXIT_FAILURE);
}

int program_run(const char *module, int count, char **arguments) {
  /* Keeps `print` in step with diagnostics when both go to one pipe. */
  setvbuf(stdout, NULL, _IOLBF, 0);
  /* A write beyond `ulimit -f` is to fail as on a full disk, not end the program. */
  signal(SIGXFSZ, SIG_IGN);
  crash_report_from_now();

  lua_State *lua = state_create();
  watchdog_switch(watchdog_create(lua, abandon_process, NULL));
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
