/* What the rest of the native layer reads of a material. */
#pragma once

#include "base/pool.h"

typedef struct material_data {
  pool_item item;
  ll_material_desc desc;
} material_data;

/* NULL if the handle is stale. */
material_data *material_find(ll_material material);
