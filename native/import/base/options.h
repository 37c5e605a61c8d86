/* The options of the file being cooked, given as NAME=VALUE. */
#pragma once

#include <stdbool.h>

/* Takes the options of the next file, which must outlast its cooking. */
void options_set(char *const *options, int count);

const char *option_text(const char *name, const char *usual);
float option_number(const char *name, float usual);
/* The values are "true" and "false". */
bool option_boolean(const char *name, bool usual);
