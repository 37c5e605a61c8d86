/* The fonts installed on the system, as the last resort for a character. */
#pragma once

#include "lluna.h"

/* An installed font that has the character, or 0. It stays open for the life of the process.
   The first call reads the list of fonts, which takes some milliseconds. */
ll_font system_font(uint32_t character);
