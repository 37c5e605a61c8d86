/* Times the passes of a frame, for the profiler. While that is off, these do nothing. */
#pragma once

#include "render/frame.h"

/* Starts the clock for a frame's first pass. */
void timing_begin(const frame_state *frame);

/* Records what has been done since the last call as the pass `name`. */
void timing_end_pass(const frame_state *frame, const char *name);
