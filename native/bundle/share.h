/* The files that come with the program, beside it or in its bundle. */
#pragma once

#include "lluna.h"

/* The folder of Lua, shaders and fonts that comes with the program, with no slash at its end. */
const char *share_folder(void);

/* A whole file with a zero after it, to be released with share_free_file.
   NULL, with an error that names the file, if it cannot be read. `size` may be NULL. */
char *share_read_file(const char *path, size_t *size);
void share_free_file(char *contents);
