/* A private temporary folder in which to run another program. The folder and the program, with
   all that it has started, go when this process does, even if it is killed. */
#pragma once

#include <stdbool.h>

enum {
  SCRATCH_PATH_BYTES = 1024
};

typedef struct scratch {
  char folder[SCRATCH_PATH_BYTES]; /* absolute */
  int cleaner, line;               /* the process that clears up, and the socket to it */
  int program;
} scratch;

/* Sets errno on failure. */
bool scratch_open(scratch *self);

/* Runs one program there and waits for it. `arguments` starts with its path and ends with NULL.
   It reads nothing, prints to the file `log`, keeps its temporary files in the folder, and finds
   the system's programs before the user's. Gives its exit status: 128 and the signal if it was
   ended by one, and 127 if it could not start. If this process's parent ends, it is not awaited. */
int scratch_run(scratch *self, const char *const *arguments, const char *log);

/* Returns once the folder has gone. */
void scratch_close(scratch *self);
