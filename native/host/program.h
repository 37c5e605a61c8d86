/* What the editor's program and the player have in common. */
#pragma once

/* Hands the command line to what `module` returns, and gives its result as an exit status. */
int program_run(const char *module, int count, char **arguments);
