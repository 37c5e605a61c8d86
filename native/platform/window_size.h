/* The window's size and scale, and fullscreen. */
#pragma once

#include "lluna.h"

#include <SDL.h>

/* Sizes a window that was made hidden, and shows it. */
void window_size_start(SDL_Window *handle, const ll_window_desc *desc);
void window_size_stop(void);

/* Call it when the size or the desktop's scale has changed. */
void window_size_follow_scale(void);

/* Pixels to one of SDL's points, in which it gives the window's size and the cursor. */
double window_pixel_density(void);
