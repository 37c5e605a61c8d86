/* The display's rate, and whether the window shows on it. */
#include "lluna.h"

#include <SDL.h>

int32_t ll_display_refresh_rate(void) {
  SDL_Window *window = SDL_GL_GetCurrentWindow();
  SDL_DisplayMode mode;
  bool known = window && SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0;
  return known ? mode.refresh_rate : 0;
}

bool ll_window_is_hidden(void) {
  SDL_Window *window = SDL_GL_GetCurrentWindow();
  return window && (SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}
