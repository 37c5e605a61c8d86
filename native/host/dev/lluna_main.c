/* `lluna`: the editor and its command line. */
#include "host/dev/watchdog.h"
#include "host/program.h"

int main(int count, char **arguments) {
  lua_State *lua = program_start();
  watchdog_guard_process(lua);
  return program_run(lua, "editor.cli", count, arguments);
}
