/* What scales do to an object's axes. A turned object under an uneven scale is sheared, which a
   pose cannot hold. */
#pragma once

#include "physics/storage.h"

/* The matrix that, followed by the rotation of its true pose, takes the object's axes to the world.
   It is exactly the scale unless there is an uneven one above the object. */
mat3s true_stretch(const world_data *world, ll_object object);

/* The position and rotation that a child of `parent` needs, to have that pose in the world. */
ll_pose pose_inside(const world_data *world, ll_object parent, const ll_pose *pose);

/* Splits a stretch into a turn, which it adds to the pose, a shear as in `bullet_part`, and the
   pose's scale, whose signs it keeps. Y stays along the stretched Y. */
void stretch_split(mat3s stretch, ll_pose *pose, float *shear);

/* The most that it lengthens any direction. */
float stretch_greatest(mat3s stretch);
