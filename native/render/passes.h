/* The passes of a frame, in the order they run. Each fails only if its shader does not compile. */
#pragma once

#include "render/frame.h"
#include "render/lists.h"

/* Fills the GBuffer with what is in view. */
ll_status geometry_pass(frame_state *frame, const draw_list *draws);
void geometry_pass_release(void);

/* Lights the GBuffer and tone maps it over the whole output. */
ll_status lighting_pass(frame_state *frame, const light_list *lights);
void lighting_pass_release(void);

/* Blends the view's lines over the output. */
ll_status line_pass(frame_state *frame);
void line_pass_release(void);
