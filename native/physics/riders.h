/* Showing what stands on a platform where it belongs on it. */
#pragma once

#include "physics/storage.h"

void riders_find_supports(world_data *world);
/* As ll_physics_show_riders. */
void riders_show(world_data *world, float seconds);
