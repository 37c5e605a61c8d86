/* The triangles that the colliders of one mesh share. */
#pragma once

#include "physics/storage.h"

/* Gives it the triangles of that mesh, or none for 0. */
void collider_use_mesh(collider_data *self, ll_mesh mesh);
/* Has colliders take up meshes that changed. */
void meshes_refresh(world_data *world);
/* Frees what no collider uses. No body may be stale. */
void meshes_sweep(world_data *world);
