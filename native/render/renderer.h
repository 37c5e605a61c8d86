/* The renderer's way in. */
#pragma once

#include "render/lists.h"

/* Draws the lists over the whole target (0: the window). */
ll_status render_frame(const draw_list *draws, const light_list *lights, const ll_view *view,
                       ll_target target);

/* Has what the renderer makes released when the window closes. */
void renderer_start(void);
