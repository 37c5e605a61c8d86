/* Opening and closing OpenAL devices. A context stands for its device too. */
#pragma once

#include "lluna.h"

#include <AL/alc.h>

/* The system's default device, or one that mixes only when asked to. NULL if there is none. */
ALCcontext *device_open(bool loopback);
/* The context must not be the current one. NULL is harmless. */
void device_close(ALCcontext *context);

/* On another thread, closes `old`, which may be NULL, then tries the default device until it opens.
   One search runs at a time, and one of the next two calls ends it. */
void device_search(ALCcontext *old);
/* What the search has opened; NULL while it goes on. Never waits. */
ALCcontext *device_take_found(void);
/* Does nothing if there is no search. */
void device_cancel_search(void);
