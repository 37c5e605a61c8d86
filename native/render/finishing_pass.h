/* What others use of the passes that run effects. */
#pragma once

#include "render/frame.h"

/* Fills the frame's image with what its area of the output holds. */
ll_status backdrop_draw(frame_state *frame);
void effect_try(ll_shader shader);
