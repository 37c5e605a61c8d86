/* What the rest of the native layer needs from the operating system. */
#pragma once

#include "lluna.h"

/* The folder of Lua, shaders and fonts that comes with the program, with no slash at its end. */
const char *system_share_folder(void);

/* A whole file with a zero after it, to be released with system_free_file.
   NULL, with an error that names the file, if it cannot be read. `size` may be NULL. */
char *system_read_file(const char *path, size_t *size);
void system_free_file(char *contents);

/* Discards what is written to standard error, until the result is given to system_unmute_errors. */
int system_mute_errors(void);
void system_unmute_errors(int saved);

/* A function running on a C stack of its own, on the same thread. */
typedef struct fiber fiber;

fiber *fiber_create(void (*run)(void *), void *argument);
/* Runs the fiber until it yields or its function returns. */
void fiber_resume(fiber *self);
void fiber_yield(fiber *self);
void fiber_destroy(fiber *self);
