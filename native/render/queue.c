/* Culling batches, expanding them into a draw for each part of their mesh, and sorting those. */
#include "render/queue.h"

#include "render/culling.h"

#include <string.h>

enum {
  DEPTH_BITS = 24
};

/* The dearest change of state goes highest. Cutouts, the top material bit, so come late and find
   the depth buffer filled. */
static uint64_t sort_key(const queued_draw *draw, float depth) {
  /* Floats that are not negative sort as their bits do. */
  uint32_t depth_bits;
  memcpy(&depth_bits, &(float){depth > 0 ? depth : 0}, sizeof depth_bits);

  uint64_t key = draw->features;
  key = key << LL_HANDLE_INDEX_BITS | handle_index(draw->material->item.handle);
  key = key << 1 | draw->mirrored;
  return key << DEPTH_BITS | depth_bits >> (32 - DEPTH_BITS);
}

/* Ties are broken, so that surfaces at the same depth never swap between frames. */
static int compare_draws(const void *left, const void *right) {
  const queued_draw *a = left;
  const queued_draw *b = right;
  if (a->key != b->key) {
    return a->key < b->key ? -1 : 1;
  }
  if (a->first_instance != b->first_instance) {
    return a->first_instance < b->first_instance ? -1 : 1;
  }
  return (a->part > b->part) - (a->part < b->part);
}

/* Without a branch, which would be mispredicted all along the edge of the view. */
static uint32_t keep_visible(const uint32_t *entries, uint32_t count, const uint8_t *visible,
                             uint32_t *kept) {
  uint32_t kept_count = 0;
  for (uint32_t index = 0; index < count; index++) {
    uint32_t entry = entries[index];
    kept[kept_count] = entry;
    kept_count += visible[entry];
  }
  return kept_count;
}

static void add_parts(draw_queue *self, queued_draw draw, ll_material override, float depth) {
  material_data *chosen = material_find(override);
  for (uint32_t index = 0; index < draw.mesh->desc.part_count; index++) {
    draw.part = &draw.mesh->desc.parts[index];
    if (draw.part->index_count == 0) {
      continue;
    }
    draw.material = chosen ? chosen : material_or_plain(draw.part->material);
    draw.features =
        material_features(draw.material) | (draw.mesh->colored ? DRAW_VERTEX_COLORS : 0);
    draw.key = sort_key(&draw, depth);
    self->emissive |= material_emits(draw.material);
    *SCRATCH_PUSH(self->draws) = draw;
  }
}

void queue_fill(draw_queue *self, const draw_list *draws, const batch_set *set,
                const render_camera *camera) {
  cull_draws(draws, camera->planes, SCRATCH_RESIZE(self->visible, draws->capacity));
  SCRATCH_RESIZE(self->draws, 0);
  self->emissive = false;

  uint32_t *instances = SCRATCH_RESIZE(self->instances, draws->count);
  uint32_t total = 0;
  for (size_t index = 0; index < set->batches.count; index++) {
    const draw_batch *batch = &set->batches.items[index];
    uint32_t count = keep_visible(set->entries.items + batch->first, batch->count,
                                  self->visible.items, instances + total);
    mesh_data *mesh = count ? mesh_find(batch->desc.mesh) : NULL;
    if (!mesh) {
      continue;
    }

    /* The first instance stands for the batch's distance. */
    uint32_t entry = instances[total];
    vec3 located;
    camera_locate(camera, (vec3){draws->x[entry], draws->y[entry], draws->z[entry]}, located);

    queued_draw draw = {.mesh = mesh,
                        .first_instance = total,
                        .instance_count = count,
                        .mirrored = batch->mirrored};
    add_parts(self, draw, batch->desc.material, located[2]);
    total += count;
  }

  self->instances.count = total;
  qsort(self->draws.items, self->draws.count, sizeof(queued_draw), compare_draws);
}

void queue_release(draw_queue *self) {
  free(self->draws.items);
  free(self->instances.items);
  free(self->visible.items);
  *self = (draw_queue){0};
}
