/* Storing compressed blocks smaller still, with no further loss. */
#pragma once

#include "image/blocks.h"
#include "image/planes.h"

/* One level of an image. */
typedef struct block_level {
  block_grid grid;
  const uint8_t *blocks;
} block_level;

/* Both take the next smaller level, which has no blocks if this is the last. */
void blocks_pack(packed *out, block_level level, block_level smaller);
/* NULL, with the error set, if what comes next is not such blocks. */
uint8_t *blocks_unpack(unpacking *in, block_grid grid, block_level smaller);
