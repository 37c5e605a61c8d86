/* Which objects have physics, and which of those have been disturbed. */
#pragma once

#include "physics/storage.h"

/* Fails unless the object is alive, and below the root of the world's scene. */
ll_status world_expect_object(const world_data *world, ll_object object);
/* NULL if the object has no physics. */
object_link *link_find(ll_object object);
/* Finds or makes it. NULL, with the error set, if the object is not one of the world's. */
object_link *link_claim(world_data *world, ll_object object);
void link_disturb(object_link *self);
void links_disturb_below(ll_object top);
/* The body on the object or its nearest ancestor that has one. */
body_data *body_above(ll_object object);
