/* Packing pixels and blocks loses nothing, and unpacking survives anything. */
#include "image/block_packing.h"
#include "image/pixel_packing.h"
#include "image/shrink.h"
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

static void assert_blocks_survive(const uint8_t *blocks, block_grid grid, block_level smaller) {
  packed stored = {0};
  blocks_pack(&stored, (block_level){grid, blocks}, smaller);
  unpacking in = {stored.bytes, stored.size};
  uint8_t *found = blocks_unpack(&in, grid, smaller);
  ck_assert_mem_eq(found, blocks, blocks_size(grid));
  ck_assert_uint_eq(in.size, 0);
  free(found);

  /* With another smaller level, the bytes are looked for in the wrong streams. */
  free(blocks_unpack(&(unpacking){stored.bytes, stored.size}, grid, (block_level){0}));
  ck_assert_ptr_null(blocks_unpack(&(unpacking){stored.bytes, stored.size - 1}, grid, smaller));
  ck_assert_ptr_null(blocks_unpack(&(unpacking){stored.bytes, 0}, grid, smaller));
  grid.rows++;
  ck_assert_ptr_null(blocks_unpack(&(unpacking){stored.bytes, stored.size}, grid, smaller));
  free(stored.bytes);
}

/* Its smaller level has less than half of its columns and rows. */
START_TEST(any_blocks_come_back_as_they_were) {
  block_grid grid = blocks_covering(305, 201, _i), half = blocks_covering(152, 100, _i);
  uint8_t *blocks = malloc(blocks_size(grid)), *smaller = malloc(blocks_size(half));
  scramble(blocks, blocks_size(grid));
  scramble(smaller, blocks_size(half));
  assert_blocks_survive(blocks, grid, (block_level){half, smaller});
  assert_blocks_survive(smaller, half, (block_level){0});
  free(smaller);
  free(blocks);
}
END_TEST

/* Its red and blue are told from its green. */
START_TEST(the_blocks_of_a_grey_picture_come_back_as_they_were) {
  bitmap picture = bitmap_create(203, 250, DEPTH_8);
  for (size_t pixel = 0; pixel < bitmap_count(&picture); pixel++) {
    ((uint32_t *)picture.pixels)[pixel] = next_byte() * 0x01010101U;
  }
  bitmap half = shrink(&picture, picture.width / 2, picture.height / 2, (shrinking){0});
  uint8_t *blocks = blocks_compress(&picture, _i), *smaller = blocks_compress(&half, _i);
  assert_blocks_survive(blocks, blocks_covering(picture.width, picture.height, _i),
                        (block_level){blocks_covering(half.width, half.height, _i), smaller});
  free(smaller);
  free(blocks);
  free(half.pixels);
  free(picture.pixels);
}
END_TEST

START_TEST(the_smaller_level_makes_blocks_pack_smaller) {
  /* Grain that is three pixels wide, so that the smaller level shows some of it. */
  bitmap coarse = bitmap_create(170, 170, DEPTH_8);
  for (size_t pixel = 0; pixel < bitmap_count(&coarse); pixel++) {
    ((uint32_t *)coarse.pixels)[pixel] = next_byte() * 0x01010101U;
  }
  bitmap picture = shrink(&coarse, 512, 512, (shrinking){0});
  bitmap half = shrink(&picture, 256, 256, (shrinking){0});
  uint8_t *blocks = blocks_compress(&picture, _i), *smaller = blocks_compress(&half, _i);

  block_level level = {blocks_covering(512, 512, _i), blocks};
  packed alone = {0}, foretold = {0};
  blocks_pack(&alone, level, (block_level){0});
  blocks_pack(&foretold, level, (block_level){blocks_covering(256, 256, _i), smaller});
  ck_assert_uint_lt(foretold.size, alone.size * 9 / 10);

  void *memory[] = {alone.bytes,   foretold.bytes, blocks,     smaller,
                    coarse.pixels, picture.pixels, half.pixels};
  for (size_t index = 0; index < sizeof memory / sizeof *memory; index++) {
    free(memory[index]);
  }
}
END_TEST

enum {
  WIDTH = 90,
  HEIGHT = 70,
  PATTERN_COUNT = 5,
  DEPTH_COUNT = 3
};

/* Each pattern suits another filter: the last has a few colours, and the others are random walks,
   in grey or not, and along each row or the same along all. */
static void draw_pattern(const bitmap *picture, int pattern) {
  size_t size = bitmap_pixel_size(picture), count = bitmap_count(picture);
  bool is_grey = pattern & 1, is_by_column = pattern & 2;
  uint8_t *bytes = picture->pixels, columns[WIDTH * sizeof(float[BITMAP_CHANNELS])];
  uint8_t walk[sizeof(float[BITMAP_CHANNELS])] = {0};
  scramble(columns, sizeof columns);
  for (size_t pixel = 0; pixel < count; pixel++, bytes += size) {
    size_t x = pixel % WIDTH, swatch = next_byte() % 2;
    for (size_t byte = 0; byte < size; byte++) {
      walk[byte] += next_byte() < 16;
      bytes[byte] = pattern == PATTERN_COUNT - 1 ? columns[swatch * size + byte]
                    : is_grey && byte >= (size_t)picture->depth
                        ? bytes[byte % picture->depth]
                        : walk[byte] + (is_by_column ? columns[x * size + byte] : 0);
    }
  }
}

START_TEST(any_pixels_come_back_as_they_were) {
  bitmap picture = bitmap_create(WIDTH, HEIGHT, 1 << _i % DEPTH_COUNT);
  size_t size = bitmap_count(&picture) * bitmap_pixel_size(&picture);
  draw_pattern(&picture, _i / DEPTH_COUNT);
  packed stored = {0};
  pixels_pack(&stored, &picture);
  ck_assert_uint_lt(stored.size, size / 3);

  bitmap found =
      pixels_unpack(&(unpacking){stored.bytes, stored.size}, WIDTH, HEIGHT, picture.depth);
  ck_assert_mem_eq(found.pixels, picture.pixels, size);
  bitmap wrong = pixels_unpack(&(unpacking){stored.bytes, stored.size}, WIDTH, 1, picture.depth);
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
  tcase_add_loop_test(tests, the_smaller_level_makes_blocks_pack_smaller, BLOCKS_BC1,
                      BLOCKS_BC5 + 1);
  tcase_add_loop_test(tests, any_pixels_come_back_as_they_were, 0, PATTERN_COUNT * DEPTH_COUNT);
}
