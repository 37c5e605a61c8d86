/* Starting SDL's video, at once or ahead of need. */
#pragma once

#include "lluna.h"

/* Fails, in words fit for a user, with no display. */
ll_status video_start(bool offscreen);
/* Also undoes ll_window_prepare. */
void video_stop(void);
