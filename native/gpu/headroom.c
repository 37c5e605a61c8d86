/* Memory that is touched in advance. */
#include "gpu/headroom.h"

#include "base/error.h"
#include "gpu/gpu.h"

#include <stdlib.h>

enum {
  PAGE_BYTES = 1 << 12,
  BLOCK_BYTES = 17 * PAGE_BYTES, /* room for one of llvmpipe's */
  BLOCK_COUNT = 384,
  /* One in so many is held until the next time. In one piece, the rest would go back to the system,
     or to the first large array. */
  SPACING = 16
};

static char *blocks[BLOCK_COUNT];
static int left;

void headroom_start(void) {
  if (!left && gpu_get_traits()->software) {
    left = BLOCK_COUNT;
  }
}

bool headroom_is_under_way(void) {
  return left;
}

void headroom_step(void) {
  char *block = reallocate(NULL, 1, BLOCK_BYTES);
  for (int offset = 0; offset < BLOCK_BYTES; offset += PAGE_BYTES) {
    block[offset] = 0;
  }
  free(blocks[--left]);
  blocks[left] = block;

  for (int index = 0; !left && index < BLOCK_COUNT; index++) {
    if (index % SPACING) {
      free(blocks[index]);
      blocks[index] = NULL;
    }
  }
}
