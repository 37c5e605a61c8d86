/* A second OpenGL context, for another thread, which shares its objects with the window's. */
#pragma once

#include <stdbool.h>

typedef struct shared_context shared_context;

/* Call it on the window's thread. It costs next to nothing. NULL if the system offers none. */
shared_context *shared_context_prepare(void);
/* Call it on the other thread: makes the context, and makes it current there. False if the driver
   refuses. `surface` asks for a default framebuffer, of one pixel in the window's format, and then
   says whether there is one. */
bool shared_context_enter(shared_context *self, bool *surface);
/* Frees it, on the thread that tried to enter it if any did, and before the window closes. */
void shared_context_destroy(shared_context *self);
