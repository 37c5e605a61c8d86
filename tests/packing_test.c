/* Packing pixels and blocks loses nothing, and unpacking survives anything. */
#include "image/block_packing.h"
#include "image/pixel_packing.h"
#include "suites.h"

#include <stdlib.h>

static uint8_t next_byte(void) {
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 24;
}

static void scramble(uint8_t *bytes, size_t size) {
  for (size_t index = 0; index < size; index++) {
    bytes[index] = next_byte();
  }
}

static void assert_blocks_survive(const uint8_t *blocks, block_grid grid) {
  packed stored = {0};
  blocks_pack(&stored, blocks, grid);
  unpacking in = {stored.bytes, stored.size};
  uint8_t *found = blocks_unpack(&in, grid);
  ck_assert_mem_eq(found, blocks, blocks_size(grid));
  ck_assert_uint_eq(in.size, 0);
  free(found);

  ck_assert_ptr_null(blocks_unpack(&(unpacking){stored.bytes, stored.size - 1}, grid));
  ck_assert_ptr_null(blocks_unpack(&(unpacking){stored.bytes, 0}, grid));
  grid.rows++;
  ck_assert_ptr_null(blocks_unpack(&(unpacking){stored.bytes, stored.size}, grid));
  free(stored.bytes);
}

START_TEST(any_blocks_come_back_as_they_were) {
  block_grid grid = blocks_covering(150, 61, _i);
  uint8_t *blocks = malloc(blocks_size(grid));
  scramble(blocks, blocks_size(grid));
  assert_blocks_survive(blocks, grid);
  free(blocks);
}
END_TEST

/* Its red and blue are told from its green. */
START_TEST(the_blocks_of_a_grey_picture_come_back_as_they_were) {
  bitmap picture = bitmap_create(203, 150, DEPTH_8);
  for (size_t pixel = 0; pixel < bitmap_count(&picture); pixel++) {
    ((uint32_t *)picture.pixels)[pixel] = next_byte() * 0x01010101U;
  }
  uint8_t *blocks = blocks_compress(&picture, _i);
  assert_blocks_survive(blocks, blocks_covering(picture.width, picture.height, _i));
  free(blocks);
  free(picture.pixels);
}
END_TEST

START_TEST(any_pixels_come_back_as_they_were) {
  bitmap picture = bitmap_create(7, 33, 1 << _i);
  size_t size = bitmap_count(&picture) * bitmap_pixel_size(&picture);
  scramble(picture.pixels, size);
  packed stored = {0};
  pixels_pack(&stored, &picture);

  bitmap found = pixels_unpack(&(unpacking){stored.bytes, stored.size}, 7, 33, picture.depth);
  ck_assert_mem_eq(found.pixels, picture.pixels, size);
  bitmap wrong = pixels_unpack(&(unpacking){stored.bytes, stored.size}, 8, 33, picture.depth);
  ck_assert_ptr_null(wrong.pixels);
  free(found.pixels);
  free(stored.bytes);
  free(picture.pixels);
}
END_TEST

SUITE(packing) {
  tcase_add_loop_test(tests, any_blocks_come_back_as_they_were, BLOCKS_BC1, BLOCKS_BC5 + 1);
  tcase_add_loop_test(tests, the_blocks_of_a_grey_picture_come_back_as_they_were, BLOCKS_BC1,
                      BLOCKS_BC5 + 1);
  tcase_add_loop_test(tests, any_pixels_come_back_as_they_were, 0, 3);
}
