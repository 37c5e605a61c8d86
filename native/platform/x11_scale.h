/* The scale that an X11 desktop asks of its programs. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Reads it, and listens for changes. Does nothing for a window of another kind. */
void x11_scale_start(SDL_Window *window);
void x11_scale_stop(void);

/* 0 for a window of another kind. */
double x11_scale(void);

/* Takes one of X11's own events. True if the scale has changed. */
bool x11_scale_hear(const SDL_SysWMEvent *event);
