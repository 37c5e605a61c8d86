/* Catching up with what has happened to objects, meshes and settings. */
#pragma once

#include "physics/storage.h"

/* Destroys it with its body and colliders. */
void link_destroy(object_link *self);
void world_sync(world_data *world);
