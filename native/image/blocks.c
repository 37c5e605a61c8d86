/* Block compression, by stb_dxt. */
#include "image/blocks.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stb/stb_dxt.h>
#include <string.h>

enum {
  BLOCK_PIXELS = BLOCK_SIDE * BLOCK_SIDE
};

block_grid blocks_covering(int32_t width, int32_t height, block_format format) {
  return (block_grid){format, DIVIDE_UP(width, BLOCK_SIDE), DIVIDE_UP(height, BLOCK_SIDE),
                      format == BLOCKS_BC3 || format == BLOCKS_BC5 ? 2 : 1};
}

size_t blocks_size(block_grid grid) {
  return (size_t)grid.columns * grid.rows * grid.parts * BLOCK_PART_SIZE;
}

static void compress_channel(uint8_t *part, uint8_t pixels[][BITMAP_CHANNELS], int channel) {
  uint8_t values[BLOCK_PIXELS];
  for (int index = 0; index < BLOCK_PIXELS; index++) {
    values[index] = pixels[index][channel];
  }
  stb_compress_bc4_block(part, values);
}

static void compress_block(uint8_t *block, uint8_t pixels[][BITMAP_CHANNELS], block_format format) {
  if (format == BLOCKS_BC1 || format == BLOCKS_BC3) {
    stb_compress_dxt_block(block, *pixels, format == BLOCKS_BC3, STB_DXT_HIGHQUAL);
    return;
  }
  compress_channel(block, pixels, RED);
  if (format == BLOCKS_BC5) {
    compress_channel(block + BLOCK_PART_SIZE, pixels, GREEN);
  }
}

uint8_t *blocks_compress(const bitmap *picture, block_format format) {
  block_grid grid = blocks_covering(picture->width, picture->height, format);
  uint8_t *blocks = reallocate(NULL, blocks_size(grid), 1), *next = blocks;
  const uint32_t *source = picture->pixels;
  for (int32_t top = 0; top < picture->height; top += BLOCK_SIDE) {
    for (int32_t left = 0; left < picture->width; left += BLOCK_SIDE) {
      uint8_t pixels[BLOCK_PIXELS][BITMAP_CHANNELS];
      for (int index = 0; index < BLOCK_PIXELS; index++) {
        size_t x = MIN(left + index % BLOCK_SIDE, picture->width - 1);
        size_t y = MIN(top + index / BLOCK_SIDE, picture->height - 1);
        memcpy(pixels[index], &source[y * picture->width + x], sizeof pixels[index]);
      }
      compress_block(next, pixels, format);
      next += (size_t)grid.parts * BLOCK_PART_SIZE;
    }
  }
  return blocks;
}
