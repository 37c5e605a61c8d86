/* Colliders: which body each is part of, and its size and place there. */
#pragma once

#include "physics/storage.h"

/* As ll_collider_create. */
ll_collider collider_create(world_data *world, ll_object object, const ll_collider_desc *desc);
ll_status shape_validate(const ll_shape *shape, int32_t first_kind, int32_t last_kind);
/* A sphere and a capsule stay round, and take the greatest of the scales across them. */
ll_shape shape_scaled(ll_shape shape, const float *scale);
/* Joins the body that it now belongs to, at the place it now has. */
void collider_follow(collider_data *self);
void collider_destroy(collider_data *self);
