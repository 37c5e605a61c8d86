/* Materials in main memory, and what shaders are given of them. */
#include "resource/material.h"

#include "platform/window.h"
#include "resource/shader.h"
#include "resource/texture.h"

#include <math.h>

/* The Material block of shaders/include/material.glsl. */
typedef struct material_uniforms {
  float base_color[4];
  float emissive[3], alpha_cutoff;
  float uv_to_u[3], metallic;
  float uv_to_v[3], roughness;
  float spare, unused[3];
} material_uniforms;

_Static_assert(BINDING_MATERIAL_MAPS + MATERIAL_MAP_COUNT == BINDING_LAST_OF_MATERIAL_MAPS + 1,
               "each map has a binding");

typedef struct material_maps {
  ll_texture at[MATERIAL_MAP_COUNT];
} material_maps;

static pool materials = POOL(material_data, "material", 1 << 18, ll_material_destroy);
static material_data plain = {.desc = {.base_color = {0.6F, 0.6F, 0.6F, 1}, .roughness = 0.6F}};
static bool hooked;

material_data *material_find(ll_material material) {
  return pool_find(&materials, material);
}

material_data *material_or_plain(ll_material material) {
  material_data *self = material_find(material);
  return self ? self : &plain;
}

/* A pattern that says "missing" would pass for bumps, gloss or dirt. */
static ll_texture unless_missing(ll_texture texture) {
  const texture_data *found = texture_find(texture);
  return found && found->desc.missing ? 0 : texture;
}

static material_maps maps_in_use(const ll_material_desc *desc) {
  if (desc->unlit) {
    return (material_maps){{desc->base_color_map}};
  }
  return (material_maps){{desc->base_color_map, unless_missing(desc->metal_rough_map),
                          unless_missing(desc->normal_map), unless_missing(desc->occlusion_map),
                          desc->emissive_map}};
}

uint32_t material_features(const material_data *self) {
  const ll_material_desc *desc = &self->desc;
  uint32_t features = (desc->unlit ? MATERIAL_UNLIT : 0) |
                      (desc->double_sided ? MATERIAL_DOUBLE_SIDED : 0) |
                      (desc->alpha_cutoff > 0 ? MATERIAL_CUTOUT : 0) |
                      (desc->blend != LL_BLEND_OPAQUE ? MATERIAL_BLENDED : 0) |
                      (desc->blend == LL_BLEND_ADDITIVE ? MATERIAL_ADDITIVE : 0);
  material_maps maps = maps_in_use(desc);
  for (int map = 0; map < MATERIAL_MAP_COUNT; map++) {
    features |= texture_find(maps.at[map]) ? 1U << map : 0;
  }
  return features;
}

bool material_writes_extras(const material_data *self) {
  const float *emissive = self->desc.emissive;
  bool emits = !self->desc.unlit && (emissive[0] > 0 || emissive[1] > 0 || emissive[2] > 0);
  return emits || self->desc.spare > 0 || self->desc.fragment.shader;
}

static void unload(material_data *self) {
  gpu_buffer_release(&self->uniforms);
  gpu_buffer_release(&self->vertex_uniforms);
  gpu_buffer_release(&self->fragment_uniforms);
}

static void unload_all(void) {
  POOL_EACH (material_data, self, &materials) {
    unload(self);
  }
  unload(&plain);
  hooked = false;
}

static void upload(material_data *self) {
  if (!hooked) {
    window_on_close(unload_all);
    hooked = true;
  }

  /* Scale, then rotation, then offset, as in glTF's KHR_texture_transform. */
  const ll_material_desc *desc = &self->desc;
  float cosine = cosf(desc->uv_rotation);
  float sine = sinf(desc->uv_rotation);
  material_uniforms uniforms = {
      .base_color[3] = desc->base_color[3],
      .alpha_cutoff = desc->alpha_cutoff,
      .metallic = desc->metallic,
      .roughness = desc->roughness,
      .spare = desc->spare,
      .uv_to_u = {cosine * desc->uv_scale[0], sine * desc->uv_scale[1], desc->uv_offset[0]},
      .uv_to_v = {-sine * desc->uv_scale[0], cosine * desc->uv_scale[1], desc->uv_offset[1]},
  };
  for (int channel = 0; channel < 3; channel++) {
    uniforms.base_color[channel] = fmaxf(desc->base_color[channel], 0);
    uniforms.emissive[channel] = fmaxf(desc->emissive[channel], 0);
  }
  gpu_buffer_fill(&self->uniforms, GPU_STATIC, &uniforms, sizeof uniforms);
}

void material_bind(material_data *self) {
  if (!self->uniforms.id) {
    upload(self);
  }
  gpu_bind_uniforms(BINDING_MATERIAL_BLOCK, self->uniforms);
  if (self->desc.vertex.shader) {
    shading_bind(&self->desc.vertex, LL_STAGE_VERTEX, &self->vertex_uniforms);
  }
  if (self->desc.fragment.shader) {
    shading_bind(&self->desc.fragment, LL_STAGE_FRAGMENT, &self->fragment_uniforms);
  }

  material_maps maps = maps_in_use(&self->desc);
  for (int map = 0; map < MATERIAL_MAP_COUNT; map++) {
    if (maps.at[map]) {
      texture_bind(BINDING_MATERIAL_MAPS + map, maps.at[map], TEXTURE_LINEAR);
    }
  }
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
  unload(self);
  return LL_OK;
}

const ll_material_desc *ll_material_get(ll_material material) {
  const material_data *self = pool_get(&materials, material);
  return self ? &self->desc : NULL;
}

void ll_material_destroy(ll_material material) {
  material_data *self = material_find(material);
  if (self) {
    unload(self);
    pool_remove(&materials, self);
  }
}
