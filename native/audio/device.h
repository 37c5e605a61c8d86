/* Opening and closing OpenAL devices. A context stands for its device too.

   A sound server that has stalled holds up whoever opens or closes one of its devices, so another
   thread does both, and no call here waits for more than a few seconds. */
#pragma once

#include "lluna.h"

#include <AL/alc.h>

/* One that mixes only when asked to, or NULL. */
ALCcontext *device_open_loopback(void);
void device_close_loopback(ALCcontext *context);

/* Has `old` closed, which may be NULL and must not be the current context, and then the system's
   default device tried until it opens. Never waits. */
void device_search(ALCcontext *old);
/* Starts a search, and waits for its first try. */
void device_search_now(void);
/* What the search has opened, which ends it; NULL while it goes on. Never waits. */
ALCcontext *device_take_found(void);
/* Ends any search, has `old` closed likewise, and waits for that. */
void device_close(ALCcontext *old);
