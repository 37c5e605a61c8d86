/* The coverage of a transparent frame, for the passes that change it or write it out. */
#pragma once

#include "render/frame.h"

/* The coverage image that is free. */
frame_image other_coverage(const frame_state *frame);
/* Puts the coverage on FRAME_IMAGE_HALF as grey; and mixes that back in, once it is blurred. */
ll_status coverage_halve(frame_state *frame);
ll_status coverage_take_blurred(frame_state *frame, float weight);
/* Writes the picture into its area of the output. */
ll_status straight_alpha_draw(frame_state *frame);
