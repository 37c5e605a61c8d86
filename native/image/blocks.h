/* Block compression, by stb_dxt. A block is 4 by 4 pixels, in one or two parts of 8 bytes. */
#pragma once

#include "image/bitmap.h"

enum {
  BLOCK_SIDE = 4,
  BLOCK_PART_SIZE = 8
};

typedef enum block_format {
  BLOCKS_NONE,
  BLOCKS_BC1, /* a part for colour */
  BLOCKS_BC3, /* one for alpha, then one for colour */
  BLOCKS_BC4, /* one for red */
  BLOCKS_BC5, /* one for red and one for green */
} block_format;

typedef struct block_grid {
  block_format format;
  int32_t columns, rows, parts;
} block_grid;

block_grid blocks_covering(int32_t width, int32_t height, block_format format);
/* In bytes. */
size_t blocks_size(block_grid grid);
/* The blocks of an 8-bit picture, row by row, for the caller to free. */
uint8_t *blocks_compress(const bitmap *picture, block_format format);
