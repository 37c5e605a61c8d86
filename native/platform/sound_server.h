/* Hears from the system, such as PulseAudio or PipeWire, when sound belongs on another device. */
#pragma once

#include "lluna.h"

/* Listens on a thread of its own, waiting for a server if there is none. Does nothing on a system
   without PulseAudio's client library. */
void sound_server_watch(void);
void sound_server_stop_watching(void);

/* Whether the default device has changed since the last call, or the server has come or gone. */
bool sound_server_take_change(void);

/* Has the next device that is opened allow for cards and servers that have come since the last. */
void sound_server_refresh(void);
