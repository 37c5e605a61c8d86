/* The player: with a game's files bundled at its end, it is that game's executable. */
#include "bundle/bundle.h"
#include "host/program.h"

#include <stdlib.h>

int main(int count, char **arguments) {
  if (bundle_mount() != LL_OK) {
    fprintf(stderr, "%s: %s\n", arguments[0], ll_last_error());
    return EXIT_FAILURE;
  }
  return program_run(program_start(), "engine.launch.shipped", count, arguments);
}
