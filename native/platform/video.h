/* Starting SDL's video, at once or ahead of need. */
#pragma once

#include "lluna.h"

typedef enum video_system {
  VIDEO_OFFSCREEN,
  VIDEO_WAYLAND,
  VIDEO_ANY, /* the one that SDL_VIDEODRIVER names; otherwise X11, or failing that Wayland */
} video_system;

/* Whether there are both X11 and Wayland, and a window would look better on Wayland. */
bool video_prefers_wayland(void);

/* Fails, in words fit for a user, with no display. */
ll_status video_start(video_system system);
/* Also undoes ll_window_prepare. */
void video_stop(void);
