/* Showing moving objects between two steps, without the simulation ever seeing it. */
#pragma once

#include "physics/storage.h"

bool interpolation_is_blended(const body_data *body);
/* Its local pose at the time of this frame. */
ll_pose interpolation_blend(const body_data *body);
/* Puts the object there, with its lead. */
void interpolation_show(body_data *body);
void interpolation_start(body_data *body);
/* Puts the object where it really is. */
void interpolation_stop(body_data *body);
/* Moves the object of a dynamic body or a character to a world pose. */
void interpolation_extend(body_data *body, const ll_pose *pose);

/* Puts every blended object back where it really is. */
void interpolation_stop_all(world_data *world);
/* Shows them as far through the last step as `blended` says. */
void interpolation_show_all(world_data *world);
