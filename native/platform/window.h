/* What the GPU layer needs from the window. */
#pragma once

#include "lluna.h"

bool window_is_open(void);

/* Looks an OpenGL function up in the window's context. */
void *window_gl_function(const char *name);

/* Has `release` called, with the context still current, when the window closes. Hooks run last
   registered first, and are forgotten afterwards. */
void window_on_close(void (*release)(void));
