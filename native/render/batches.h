/* A draw list sorted into batches of entries that one instanced draw can cover. The work is kept
   from frame to frame, for several lists at once, and redone only as far as a list changed. */
#pragma once

#include "gpu/gpu.h"
#include "render/culling.h"
#include "render/lists.h"
#include "render/scratch.h"

typedef struct draw_batch {
  ll_renderer_desc desc; /* of its first entry; the others may differ in tint */
  bool mirrored;         /* its transforms turn triangles inside out */
  uint32_t first, count; /* in the set's entries */
} draw_batch;

typedef struct batch_set {
  SCRATCH(draw_batch) batches;
  SCRATCH(uint32_t) entries; /* indices into the list, batch by batch */
  SCRATCH(block_bounds) bounds;
  gpu_buffer transforms; /* the list's own, in its order */
  gpu_buffer tints;      /* likewise; if no batch is tinted, one white one */
  gpu_buffer vertex_streams;
} batch_set;

/* The set stays valid until the next call. */
const batch_set *batches_of(const draw_list *draws);
/* Must follow that: brings the set's buffers up to date. */
void batches_upload(void);
void batches_release(void);
