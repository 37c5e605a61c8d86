/* Forces that are added once a frame, and not once a step. */
#pragma once

#include "physics/storage.h"

void forces_add(body_data *body, int32_t kind, vec3s amount, const float *point);
void forces_apply(world_data *world);
