/* The fonts installed on the system, numbered from 0 with the best for the user's language first.
   The first call reads their list, which takes some milliseconds. */
#pragma once

#include "lluna.h"

int system_font_count(void);
bool system_font_has(int number, uint32_t character);
/* Its file, and its place in that. NULL for one in colour, which has no outlines to draw. */
const char *system_font_file(int number, int *index);
