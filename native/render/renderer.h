/* The renderer's way in. */
#pragma once

#include "render/lists.h"

/* Draws the lists over the whole target (0: the window). */
ll_status render_frame(const draw_list *draws, const light_list *lights, const ll_view *view,
                       ll_target target);

/* See ll_scene_needs and ll_scene_warm_up. */
uint32_t render_needs(const draw_list *draws, const light_list *lights, uint32_t needs);
ll_status render_warm_up(const draw_list *draws, const light_list *lights, const ll_view *view,
                         ll_target target, ll_warm_up *part);

/* Has what the renderer makes released when the window closes. */
void renderer_start(void);
