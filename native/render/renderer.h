/* The renderer's way in. */
#pragma once

#include "render/lists.h"
#include "render/warm_up.h"

/* Draws the lists over the whole target (0: the window). */
ll_status render_frame(const draw_list *draws, const light_list *lights, const ll_view *view,
                       ll_target target);

/* See ll_scene_warm_up. */
ll_status render_warm_up(const warm_up_desc *desc, const ll_view *view, ll_target target,
                         uint32_t *needs);

/* Has what the renderer makes released when the window closes. */
void renderer_start(void);
