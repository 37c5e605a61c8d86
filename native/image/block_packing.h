/* Storing compressed blocks smaller still, with no further loss. */
#pragma once

#include "image/blocks.h"
#include "image/planes.h"

void blocks_pack(packed *out, const uint8_t *blocks, block_grid grid);
/* NULL, with the error set, if what comes next is not such blocks. */
uint8_t *blocks_unpack(unpacking *in, block_grid grid);
