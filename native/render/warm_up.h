/* Compiling the shaders that a scene will need, before any frame does. */
#pragma once

#include "render/frame.h"

/* See ll_scene_needs. */
uint32_t warm_up_needs(const draw_list *draws, const light_list *lights, uint32_t needs);
/* See ll_scene_warm_up. It takes a frame that has been measured. */
ll_status warm_up(frame_state frame, ll_warm_up *part);
