/* Which collider each node of a model gets, by its name or else by the option `collider`. */
#pragma once

#include "import/base/scene.h"

/* Sets each node's `collider` and `undrawn`. A hidden node that is only a collider is shown. */
void choose_colliders(scene *read);
