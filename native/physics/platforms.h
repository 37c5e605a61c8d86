/* Playing back, step by step, what was moved once a frame. */
#pragma once

#include "physics/storage.h"

/* Has the steps play back how frames move the object and those above it. */
void platform_watch(world_data *world, ll_object object);
/* Looks at how those among the disturbed links have moved. */
void platforms_notice(world_data *world);
void platforms_end_frame(world_data *world);
void platforms_begin_step(world_data *world);
/* Starts `playing_back`, at the end of the step that is being taken. */
void platforms_advance(world_data *world, float seconds);
void platforms_end_step(world_data *world);
