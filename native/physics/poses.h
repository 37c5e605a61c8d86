/* Where objects really are, whatever is shown between two steps. */
#pragma once

#include "physics/storage.h"

/* The object's pose inside `top`, or the world for 0, as if nothing were blended. */
ll_pose true_pose(const world_data *world, ll_object object, ll_object top);
ll_pose true_local_pose(ll_object object);
/* The object's pose in the world, as it is drawn. */
ll_pose shown_pose(const world_data *world, ll_object object);
/* Takes in what a script has set since the object was last shown. */
void interpolation_adopt(body_data *body);
