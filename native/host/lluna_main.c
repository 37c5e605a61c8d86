/* `lluna`: the editor and its command line. */
#include "host/program.h"

int main(int count, char **arguments) {
  return program_run("editor.cli", count, arguments);
}
