/* Joints: finding the bodies at their ends, and outliving changes to those bodies. */
#pragma once

#include "physics/storage.h"

/* As ll_joint_create. */
ll_joint joint_create(world_data *world, ll_object object, const ll_joint_desc *desc);
/* Takes the joints off a body that is about to be built or destroyed. */
void joints_release(const body_data *body);
void joints_fasten(world_data *world, float seconds);
void joints_report(world_data *world);
