/* Testing bounding spheres against a frustum. */
#pragma once

#include "render/camera.h"
#include "render/lists.h"

/* Sets `visible` to 1 for each entry whose sphere is not wholly outside a plane, otherwise to 0.
   It needs room for the list's capacity. */
void cull_draws(const draw_list *draws, const vec4 planes[FRUSTUM_PLANES], uint8_t *visible);

bool sphere_in_frustum(const vec4 planes[FRUSTUM_PLANES], const float *center, float radius);
