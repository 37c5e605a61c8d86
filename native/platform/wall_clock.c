/* The clock, and waiting between frames. */
#include "lluna.h"
#include "platform/thread.h"

#include <SDL_timer.h>

double ll_clock(void) {
  return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void ll_sleep(double seconds) {
  if (seconds > 0) {
    thread_sleep(SDL_min(seconds, 1));
  }
}
