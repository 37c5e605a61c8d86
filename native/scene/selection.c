/* Between objects and the id buffer's entries: finding what shows, and highlighting it. */
#include "base/error.h"
#include "render/ids.h"
#include "scene/vertex_streams.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *no_entries(const scene_data *scene) {
  size_t size = scene->draws.capacity + 1;
  return memset(reallocate(NULL, size, 1), 0, size);
}

ll_status ll_scene_objects_in(ll_scene scene, const ll_view *view, ll_target target,
                              const int32_t *area, ll_object *objects, uint32_t *count) {
  scene_data *self = pool_get(&scene_pool, scene);
  if (!self) {
    return LL_STALE;
  }
  ll_scene_update(scene);
  scene_gather_streams(self);

  uint8_t *found = no_entries(self);
  ll_status status = ids_find(&self->draws, view, target, area, found);
  uint32_t room = *count;
  *count = 0;
  for (uint32_t entry = 0; entry < self->draws.count; entry++) {
    if (found[entry] && *count < room) {
      objects[*count] = node_at(renderer_at(self, entry)->object)->item.handle;
    }
    *count += found[entry];
  }
  free(found);
  return status;
}

static void choose_entries(const node *top, uint8_t *chosen) {
  for (const node *each = top; each; each = node_next(each, top, true)) {
    for (uint32_t index = each->first_attachment; index; index = attachment_at(index)->next) {
      const attachment_data *attachment = attachment_at(index);
      if (attachment->kind == ATTACHMENT_RENDERER && attachment->listed) {
        chosen[attachment->entry] = 1;
      }
    }
  }
}

ll_status ll_scene_highlight(ll_scene scene, const ll_view *view, ll_target target,
                             const ll_object *objects, uint32_t count) {
  scene_data *self = pool_get(&scene_pool, scene);
  if (!self) {
    return LL_STALE;
  }
  ll_scene_update(scene);
  scene_gather_streams(self);

  uint8_t *chosen = no_entries(self);
  for (uint32_t index = 0; index < count; index++) {
    const node *top = pool_find(&node_pool, objects[index]);
    if (top && top->scene == self) {
      choose_entries(top, chosen);
    }
  }
  ll_status status = ids_highlight(&self->draws, view, target, chosen);
  free(chosen);
  return status;
}
