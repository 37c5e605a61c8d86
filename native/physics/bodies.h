/* Bodies: making them, and keeping them on their objects. */
#pragma once

#include "physics/storage.h"

/* As ll_body_create. */
ll_body body_create(world_data *world, ll_object object, const ll_body_desc *desc);
body_data *body_add_own(object_link *link, bool trigger);
/* Tells Bullet its pose. */
void body_place(body_data *self);
/* Takes its object's pose. */
void body_follow(body_data *self);
void body_destroy(body_data *self);
/* Gives Bullet the shapes that are out of date. */
void bodies_build_stale(world_data *world);
