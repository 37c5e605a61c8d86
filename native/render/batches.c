/* Grouping a draw list by mesh, material, style and handedness, and remembering the result. */
#include "render/batches.h"

#include <cglm/vec4.h>
#include <string.h>

enum {
  REMEMBERED_LISTS = 16,
  /* A list that sat out this many calls probably belongs to a scene that is gone. */
  FORGET_AFTER = 1024,
};

typedef struct remembered {
  const draw_list *list; /* it may dangle, or be another's by now: then the revisions differ */
  uint64_t descs_revision, streams_revision, last_use;
  uint32_t capacity; /* of the list, when the buffer of transforms was made */
  batch_set set;
} remembered;

static struct {
  remembered lists[REMEMBERED_LISTS];
  remembered *last;
  uint64_t clock;
  SCRATCH(uint32_t) table;    /* open addressing; a batch's index plus one */
  SCRATCH(uint32_t) batch_of; /* by entry */
  SCRATCH(vec4) tints;
} cache;

static void forget(remembered *self) {
  free(self->set.bounds.items);
  free(self->set.batches.items);
  free(self->set.entries.items);
  gpu_buffer_release(&self->set.transforms);
  gpu_buffer_release(&self->set.tints);
  gpu_buffer_release(&self->set.vertex_streams);
  *self = (remembered){0};
}

/* The list's slot, or else the one unused for longest, emptied. */
static remembered *recall(const draw_list *draws) {
  remembered *found = NULL;
  remembered *oldest = cache.lists;
  cache.clock++;
  for (remembered *slot = cache.lists; slot < cache.lists + REMEMBERED_LISTS; slot++) {
    if (slot->list == draws) {
      found = slot;
    } else if (slot->list && cache.clock - slot->last_use > FORGET_AFTER) {
      forget(slot);
    }
    oldest = slot->last_use < oldest->last_use ? slot : oldest;
  }

  if (!found) {
    found = oldest;
    forget(found);
    found->list = draws;
  }
  found->last_use = cache.clock;
  return found;
}

static bool belongs(const draw_batch *batch, const ll_renderer_desc *desc, bool mirrored) {
  return batch->desc.mesh == desc->mesh && batch->desc.material == desc->material &&
         batch->mirrored == mirrored &&
         memcmp(&batch->desc.style, &desc->style, sizeof desc->style) == 0;
}

static uint32_t find_or_add_batch(batch_set *set, const ll_renderer_desc *desc, bool mirrored) {
  const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  uint64_t hash = (desc->mesh * golden_ratio + desc->material) * golden_ratio >> 32;
  for (;; hash++) {
    uint32_t *slot = &cache.table.items[hash & (cache.table.count - 1)];
    if (!*slot) {
      *SCRATCH_PUSH(set->batches) = (draw_batch){.desc = *desc, .mirrored = mirrored};
      *slot = set->batches.count;
    }
    if (belongs(&set->batches.items[*slot - 1], desc, mirrored)) {
      return *slot - 1;
    }
  }
}

/* A counting sort, so that each batch walks the list forwards. */
static void group(batch_set *set, const draw_list *draws) {
  const bool *mirrored = draws->mirrored;
  size_t table_size = (size_t)2 << (32 - __builtin_clz(draws->count | 1));
  memset(SCRATCH_RESIZE(cache.table, table_size), 0, table_size * sizeof(uint32_t));
  uint32_t *batch_of = SCRATCH_RESIZE(cache.batch_of, draws->count);
  uint32_t *entries = SCRATCH_RESIZE(set->entries, draws->count);
  SCRATCH_RESIZE(set->batches, 0);

  /* Neighbours are usually alike, which saves the look-up. */
  uint32_t index = 0;
  for (uint32_t entry = 0; entry < draws->count; entry++) {
    if (entry == 0 || !belongs(&set->batches.items[index], &draws->descs[entry], mirrored[entry])) {
      index = find_or_add_batch(set, &draws->descs[entry], mirrored[entry]);
    }
    batch_of[entry] = index;
    set->batches.items[index].count++;
  }

  uint32_t end = 0;
  for (index = 0; index < set->batches.count; index++) {
    end += set->batches.items[index].count;
    set->batches.items[index].first = end;
  }
  for (uint32_t entry = draws->count; entry-- > 0;) {
    entries[--set->batches.items[batch_of[entry]].first] = entry;
  }
}

static void upload_tints(batch_set *set, const draw_list *draws) {
  bool tinted = false;
  for (size_t index = 0; index < set->batches.count; index++) {
    tinted |= set->batches.items[index].desc.style.tinted;
  }

  vec4 *tints = SCRATCH_RESIZE(cache.tints, tinted ? draws->count : 1);
  for (uint32_t entry = 0; entry < cache.tints.count; entry++) {
    bool own = tinted && draws->descs[entry].style.tinted;
    memcpy(tints[entry], own ? draws->descs[entry].tint : GLM_VEC4_ONE, sizeof *tints);
  }
  gpu_buffer_fill(&set->tints, GPU_STATIC, tints, SCRATCH_BYTES(cache.tints));
}

/* Sends each run of stale blocks. When there are many, new storage spares the driver from waiting
   for the draws that use the old. */
static void upload_transforms(remembered *self, const draw_list *draws) {
  uint32_t blocks = draw_blocks(draws->count);
  uint32_t stale = 0;
  for (uint32_t block = 0; block < blocks; block++) {
    stale += draws->stale[block];
  }
  if (stale > blocks / 2) {
    gpu_buffer_fill(&self->set.transforms, GPU_CHANGING, NULL,
                    draws->capacity * sizeof(draw_transform));
    memset(draws->stale, true, blocks);
  }

  for (uint32_t block = 0; block < blocks; block++) {
    size_t first = (size_t)block * DRAW_BLOCK;
    size_t count = 0;
    for (; block < blocks && draws->stale[block]; block++) {
      count += draw_block_count(draws, block);
      draws->stale[block] = false;
    }
    if (count) {
      gpu_buffer_write(self->set.transforms, first * sizeof(draw_transform),
                       draws->transforms + first, count * sizeof(draw_transform));
    }
  }
}

static void refresh_bounds(remembered *self, const draw_list *draws) {
  uint32_t blocks = draw_blocks(draws->count);
  if (blocks && self->capacity != draws->capacity) {
    memset(draws->stale, true, blocks);
    self->capacity = draws->capacity;
  }
  block_bounds *bounds = SCRATCH_RESIZE(self->set.bounds, blocks);
  for (uint32_t block = 0; block < blocks; block++) {
    if (draws->stale[block]) {
      bounds[block] = bound_block(draws, block);
    }
  }
}

const batch_set *batches_of(const draw_list *draws) {
  remembered *self = cache.last = recall(draws);
  refresh_bounds(self, draws);
  if (self->descs_revision != draws->descs_revision) {
    group(&self->set, draws);
  }
  return &self->set;
}

void batches_upload(void) {
  remembered *self = cache.last;
  const draw_list *draws = self->list;
  upload_transforms(self, draws);
  if (self->descs_revision != draws->descs_revision) {
    upload_tints(&self->set, draws);
  }
  if (draws->vertex_streams.count && self->streams_revision != draws->streams_revision) {
    gpu_buffer_fill(&self->set.vertex_streams, GPU_CHANGING, draws->vertex_streams.items,
                    SCRATCH_BYTES(draws->vertex_streams));
  }
  self->streams_revision = draws->streams_revision;
  self->descs_revision = draws->descs_revision;
}

void batches_release(void) {
  for (int index = 0; index < REMEMBERED_LISTS; index++) {
    forget(&cache.lists[index]);
  }
  free(cache.table.items);
  free(cache.batch_of.items);
  free(cache.tints.items);
  memset(&cache, 0, sizeof cache);
}
