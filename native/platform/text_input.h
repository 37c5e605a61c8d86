/* The input method, and the text that keys give while it is off. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* An SDL_TEXTINPUT under another type, which SDL does not discard when text input stops. */
enum {
  PLAIN_TEXT_EVENT = SDL_USEREVENT
};

/* Sees each event as SDL makes it. False if it is not to be queued. */
bool text_input_filter(const SDL_Event *event);
