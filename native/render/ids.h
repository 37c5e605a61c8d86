/* The id buffer, which tells what is drawn at each pixel: for picking and for highlights. */
#pragma once

#include "render/lists.h"

/* Sets the byte of `found` for each entry that shows in `area` (x, y, width, height) of a view
   that has the target's size. The target is left as it is. */
ll_status ids_find(const draw_list *draws, const ll_view *view, ll_target target,
                   const int32_t *area, uint8_t *found);

/* Outlines the entries whose byte of `chosen` is 1. Call it just after drawing the same view. */
ll_status ids_highlight(const draw_list *draws, const ll_view *view, ll_target target,
                        const uint8_t *chosen);
