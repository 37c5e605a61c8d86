/* What the event queue needs from gamepads. */
#pragma once

#include "lluna.h"

#include <SDL.h>

/* Fills `to` if the event is a gamepad's, opening and closing gamepads as they come and go. */
void gamepads_translate(const SDL_Event *from, ll_event *to);
