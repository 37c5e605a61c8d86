/* What the rest of the native layer reads of a texture. */
#pragma once

#include "base/pool.h"

typedef struct texture_data {
  pool_item item;
  ll_texture_desc desc; /* its pixels are never NULL */
} texture_data;

/* NULL if the handle is stale. */
texture_data *texture_find(ll_texture texture);
