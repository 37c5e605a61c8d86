/* What SDL 2.26 gets wrong on Wayland. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Whether the compositor answers but has no keyboard or mouse, and this SDL would crash for it. */
bool wayland_lacks_seat(void);

/* Has each pixel of the window take one point. SDL leaves the desktop's scale in force in a display
   mode of the desktop's own size in points, so that the picture would not fill the screen. */
void wayland_unscale(SDL_Window *window);
