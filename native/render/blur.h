/* Blurring, through frame images of ever half the size. */
#pragma once

#include "render/frame.h"

/* Draws a frame image on the next smaller one, or mixes `weight` of it into the next larger. */
ll_status blur_step(frame_state *frame, frame_image from, frame_image onto, float weight);
/* Blurs FRAME_IMAGE_HALF as much as an effect asks. */
ll_status blur(frame_state *frame, const ll_effect *effect);
