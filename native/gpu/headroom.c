/* Memory that is touched in advance. */
#include "gpu/headroom.h"

#include "base/error.h"
#include "gpu/gpu.h"

#include <stdlib.h>

enum {
  PAGE_BYTES = 1 << 12,
  BLOCK_BYTES = 17 * PAGE_BYTES, /* room for one of llvmpipe's */
  BLOCK_COUNT = 384,
  /* One in so many is held until the next time, and so is the last. In one piece, the rest would go
     back to the system, or to the first large array. */
  SPACING = 16
};

static const double STEP_SECONDS = 2e-3;

static char *spacers[BLOCK_COUNT / SPACING], *last;
static int reached = BLOCK_COUNT;

void headroom_start(void) {
  if (!headroom_is_under_way() && gpu_get_traits()->software) {
    reached = 0;
  }
}

bool headroom_is_under_way(void) {
  return reached < BLOCK_COUNT;
}

static char *touched_block(void) {
  char *block = reallocate(NULL, 1, BLOCK_BYTES);
  for (int offset = 0; offset < BLOCK_BYTES; offset += PAGE_BYTES) {
    block[offset] = 0;
  }
  return block;
}

/* Each step takes again what the earlier ones have touched, which is quick, and gives it back.
   Were that held from frame to frame, the scene that is being drawn would need fresh memory. */
void headroom_step(void) {
  char *blocks[BLOCK_COUNT] = {0};
  double deadline = ll_clock() + STEP_SECONDS;
  for (int index = 0; index < reached && ll_clock() < deadline; index++) {
    blocks[index] = index % SPACING ? touched_block() : NULL;
  }

  do {
    char **place = reached % SPACING ? &blocks[reached] : &spacers[reached / SPACING];
    char *block = touched_block();
    free(*place);
    *place = block;
  } while (++reached < BLOCK_COUNT && ll_clock() < deadline);

  char *top = touched_block();
  free(last);
  last = top;
  for (int index = 0; index < reached; index++) {
    free(blocks[index]);
  }
}
