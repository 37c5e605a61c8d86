/* Meshes and lights on objects, kept as the flat lists that the renderer reads. */
#include "base/error.h"
#include "platform/heap.h"
#include "resource/mesh.h"
#include "scene/storage.h"

#include <stdlib.h>
#include <string.h>

static uint32_t grown(uint32_t capacity) {
  return capacity ? capacity * 2 : 8 * DRAW_LIST_LANES;
}

static void grow_draws(scene_data *scene) {
  draw_list *draws = &scene->draws;
  uint32_t capacity = grown(draws->capacity);
  float **columns[] = {&draws->x, &draws->y, &draws->z, &draws->radius};
  for (size_t index = 0; index < sizeof columns / sizeof *columns; index++) {
    float *column = reallocate(*columns[index], capacity, sizeof(float));
    memset(column + draws->capacity, 0, (capacity - draws->capacity) * sizeof(float));
    *columns[index] = column;
  }
  draws->transforms = reallocate(draws->transforms, capacity, sizeof *draws->transforms);
  draws->descs = reallocate(draws->descs, capacity, sizeof *draws->descs);
  draws->mirrored = reallocate(draws->mirrored, capacity, sizeof(bool));
  memset(draws->mirrored + draws->capacity, 0, capacity - draws->capacity);
  draws->stale = reallocate(draws->stale, draw_blocks(capacity), sizeof(bool));
  memset(draws->stale, true, draw_blocks(capacity));
  scene->draw_owners = reallocate(scene->draw_owners, capacity, sizeof(uint32_t));
  draws->capacity = capacity;
}

static void grow_lights(scene_data *scene) {
  light_list *lights = &scene->lights;
  lights->capacity = grown(lights->capacity);
  lights->lights = reallocate(lights->lights, lights->capacity, sizeof(light));
  scene->light_owners = reallocate(scene->light_owners, lights->capacity, sizeof(uint32_t));
}

void attachments_free_lists(scene_data *scene) {
  const draw_list *draws = &scene->draws;
  void *arrays[] = {draws->x,
                    draws->y,
                    draws->z,
                    draws->radius,
                    draws->transforms,
                    draws->descs,
                    draws->mirrored,
                    draws->stale,
                    draws->vertex_streams.items,
                    scene->draw_owners,
                    scene->light_owners,
                    scene->lights.lights};
  for (size_t index = 0; index < sizeof arrays / sizeof *arrays; index++) {
    free(arrays[index]);
  }
}

static void note_placement(const attachment_data *self) {
  static const mesh_data no_mesh;
  const mesh_data *mesh = mesh_find(self->renderer.mesh);
  mesh = mesh ? mesh : &no_mesh;
  const float *center = mesh->center, radius = mesh->radius + self->renderer.margin;
  all_placements[handle_index(self->item.handle)] = (placement){
      {center[0], center[1], center[2], radius}, self->object, self->entry, self->next == 0};
}

static void write_entry(attachment_data *self, uint32_t entry) {
  const node *object = node_at(self->object);
  scene_data *scene = object->scene;
  self->entry = entry;
  if (self->kind == ATTACHMENT_RENDERER) {
    scene->draw_owners[entry] = handle_index(self->item.handle);
    scene->draws.descs[entry] = self->renderer;
    scene->draws_changed = true;
    note_placement(self);
  } else {
    scene->light_owners[entry] = handle_index(self->item.handle);
    scene->lights.lights[entry].desc = self->light;
  }
  /* The update that is due will place it. */
  if (!object->moved) {
    placing_add(self, object);
    placing_finish(scene);
  }
}

static void add_entry(attachment_data *self, scene_data *scene) {
  if (self->kind == ATTACHMENT_RENDERER) {
    if (scene->draws.count == scene->draws.capacity) {
      grow_draws(scene);
    }
    write_entry(self, scene->draws.count++);
  } else {
    if (scene->lights.count == scene->lights.capacity) {
      grow_lights(scene);
    }
    write_entry(self, scene->lights.count++);
  }
}

static void remove_entry(const attachment_data *self, scene_data *scene) {
  bool drawn = self->kind == ATTACHMENT_RENDERER;
  uint32_t last =
      drawn ? scene->draw_owners[--scene->draws.count] : scene->light_owners[--scene->lights.count];
  write_entry(attachment_at(last), self->entry);
}

static void set_listed(attachment_data *self, bool wanted) {
  const node *object = node_at(self->object);
  if (wanted && !self->listed) {
    add_entry(self, object->scene);
  } else if (!wanted && self->listed) {
    remove_entry(self, object->scene);
    all_placements[handle_index(self->item.handle)].last = false;
  }
  self->listed = wanted;
}

void attachments_relist(const node *self) {
  for (uint32_t index = self->first_attachment; index; index = attachment_at(index)->next) {
    set_listed(attachment_at(index), self->active);
  }
}

void attachments_destroy(node *self) {
  while (self->first_attachment) {
    ll_attachment_destroy(attachment_at(self->first_attachment)->item.handle);
  }
}

void attachments_finish_update(scene_data *scene) {
  static uint64_t last_revision;

  if (scene->mesh_revision != mesh_revision()) {
    scene->mesh_revision = mesh_revision();
    for (uint32_t entry = 0; entry < scene->draws.count; entry++) {
      write_entry(attachment_at(scene->draw_owners[entry]), entry);
    }
  }
  if (scene->draws_changed) {
    scene->draws.descs_revision = ++last_revision;
  }
  if (scene->draws_changed || scene->draws_moved) {
    scene->streams_stale = true;
  }
  scene->draws_changed = scene->draws_moved = false;
}

static ll_attachment attach(ll_object object, const attachment_data *initial) {
  if (!attachment_pool.items) {
    pool_start(&attachment_pool, heap_map(attachment_pool.capacity * sizeof(attachment_data)));
    all_placements = heap_map(attachment_pool.capacity * sizeof(placement));
  }
  node *owner = pool_get(&node_pool, object);
  attachment_data *self = owner ? pool_add(&attachment_pool) : NULL;
  if (!self) {
    return 0;
  }

  pool_item item = self->item;
  *self = *initial;
  self->item = item;
  self->object = node_index(owner);
  self->next = owner->first_attachment;
  owner->first_attachment = handle_index(item.handle);
  set_listed(self, owner->active);
  return item.handle;
}

static attachment_data *get_of_kind(ll_attachment attachment, attachment_kind kind) {
  attachment_data *self = pool_find(&attachment_pool, attachment);
  return self && self->kind == kind ? self : NULL;
}

static ll_status validate_renderer(const ll_renderer_desc *desc) {
  const ll_draw_style *style = &desc->style;
  if (style->layer >= LL_LAYER_COUNT || style->cull > LL_CULL_BOTH ||
      style->primitive > LL_PRIMITIVE_POINTS || style->stream > LL_STREAM_POLYLINE) {
    return fail(LL_INVALID, "unknown layer, cull mode, primitive or vertex stream");
  }
  return LL_OK;
}

ll_attachment ll_renderer_create(ll_object object, const ll_renderer_desc *desc) {
  if (validate_renderer(desc) != LL_OK) {
    return 0;
  }
  return attach(object, &(attachment_data){.kind = ATTACHMENT_RENDERER, .renderer = *desc});
}

ll_status ll_renderer_set(ll_attachment renderer, const ll_renderer_desc *desc) {
  attachment_data *self = get_of_kind(renderer, ATTACHMENT_RENDERER);
  if (!self) {
    return pool_stale(&attachment_pool);
  }
  if (validate_renderer(desc) != LL_OK) {
    return LL_INVALID;
  }
  self->renderer = *desc;
  if (self->listed) {
    write_entry(self, self->entry);
  }
  return LL_OK;
}

static ll_status validate_light(const ll_light_desc *desc) {
  if (desc->kind < LL_LIGHT_POINT || desc->kind > LL_LIGHT_SPOT) {
    return fail(LL_INVALID, "there is no light of kind %d", desc->kind);
  }
  if (!isfinite(desc->color[0] + desc->color[1] + desc->color[2] + desc->range)) {
    return fail(LL_INVALID, "a light's colour and range must be finite numbers");
  }
  if (desc->kind == LL_LIGHT_SPOT &&
      !(desc->inner_angle >= 0 && desc->inner_angle <= desc->outer_angle && desc->outer_angle > 0 &&
        desc->outer_angle < GLM_PI_2f)) {
    return fail(LL_INVALID, "a spot light's angles must rise from 0 to under a quarter turn");
  }
  if (desc->kind == LL_LIGHT_DIRECTIONAL && desc->shadows &&
      !(desc->cascades >= 1 && desc->cascades <= LL_MAX_CASCADES &&
        desc->shadow_resolution >= LL_MIN_SHADOW_RESOLUTION &&
        desc->shadow_resolution <= LL_MAX_SHADOW_RESOLUTION && desc->shadow_distance > 0 &&
        isfinite(desc->shadow_distance))) {
    return fail(LL_INVALID, "shadows need 1 to %d cascades of %d to %d pixels, and a distance",
                LL_MAX_CASCADES, LL_MIN_SHADOW_RESOLUTION, LL_MAX_SHADOW_RESOLUTION);
  }
  return LL_OK;
}

ll_attachment ll_light_create(ll_object object, const ll_light_desc *desc) {
  if (validate_light(desc) != LL_OK) {
    return 0;
  }
  return attach(object, &(attachment_data){.kind = ATTACHMENT_LIGHT, .light = *desc});
}

ll_status ll_light_set(ll_attachment attachment, const ll_light_desc *desc) {
  attachment_data *self = get_of_kind(attachment, ATTACHMENT_LIGHT);
  if (!self) {
    return pool_stale(&attachment_pool);
  }
  if (validate_light(desc) != LL_OK) {
    return LL_INVALID;
  }
  self->light = *desc;
  if (self->listed) {
    node_at(self->object)->scene->lights.lights[self->entry].desc = *desc;
  }
  return LL_OK;
}

void ll_attachment_destroy(ll_attachment attachment) {
  attachment_data *self = pool_find(&attachment_pool, attachment);
  if (!self) {
    return;
  }
  set_listed(self, false);

  uint32_t *link = &node_at(self->object)->first_attachment;
  while (*link != handle_index(attachment)) {
    link = &attachment_at(*link)->next;
  }
  *link = self->next;
  pool_remove(&attachment_pool, self);
}
