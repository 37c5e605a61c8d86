/* Materials in main memory. */
#include "resource/material.h"

static pool materials = POOL(material_data, "material", 1 << 18, ll_material_destroy);

material_data *material_find(ll_material material) {
  return pool_find(&materials, material);
}

ll_material ll_material_create(const ll_material_desc *desc) {
  material_data *self = pool_add(&materials);
  if (!self) {
    return 0;
  }
  self->desc = *desc;
  return self->item.handle;
}

ll_status ll_material_set(ll_material material, const ll_material_desc *desc) {
  material_data *self = pool_get(&materials, material);
  if (!self) {
    return LL_STALE;
  }
  self->desc = *desc;
  return LL_OK;
}

const ll_material_desc *ll_material_get(ll_material material) {
  const material_data *self = pool_get(&materials, material);
  return self ? &self->desc : NULL;
}

void ll_material_destroy(ll_material material) {
  material_data *self = material_find(material);
  if (self) {
    pool_remove(&materials, self);
  }
}
