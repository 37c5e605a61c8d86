/* The heap keeps blocks apart, lays them out in order, and gives memory back. */
#include "platform/heap.h"
#include "suites.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

START_TEST(blocks_keep_their_bytes_through_any_mix_of_resizes) {
  enum {
    COUNT = 3000,
    LARGEST = 1500
  };
  static unsigned char *blocks[COUNT], expected[LARGEST];
  static size_t sizes[COUNT];
  heap *memory = heap_create();
  unsigned seed = 1;
  for (int turn = 0; turn < 30 * COUNT; turn++) {
    int index = rand_r(&seed) % COUNT;
    size_t size = sizes[index], wanted = rand_r(&seed) % 4 ? rand_r(&seed) % LARGEST : 0;
    blocks[index] = heap_resize(memory, blocks[index], size, wanted);
    sizes[index] = wanted;
    memset(expected, index, LARGEST);
    if (wanted && memcmp(blocks[index], expected, size < wanted ? size : wanted) != 0) {
      ck_abort_msg("block %d changed in turn %d", index, turn);
    } else if (wanted) {
      memset(blocks[index], index, wanted);
    }
  }
  for (int index = 0; index < COUNT; index++) {
    heap_resize(memory, blocks[index], sizes[index], 0);
  }
  heap_destroy(memory);
}
END_TEST

START_TEST(blocks_of_one_size_are_neighbours_whatever_is_made_between) {
  heap *memory = heap_create();
  char *first = heap_resize(memory, NULL, 0, 64);
  char *between = heap_resize(memory, NULL, 0, 96);
  char *second = heap_resize(memory, NULL, 0, 64);
  ck_assert_ptr_eq(second, first + 64);

  heap_resize(memory, first, 64, 0);
  heap_resize(memory, between, 96, 0);
  heap_resize(memory, second, 64, 0);
  heap_destroy(memory);
}
END_TEST

START_TEST(most_of_what_is_freed_goes_back_to_the_system) {
  enum {
    COUNT = 64 * 1024,
    SIZE = 1024
  };
  static void *blocks[COUNT];
  heap *memory = heap_create();
  for (int index = 0; index < COUNT; index++) {
    blocks[index] = heap_resize(memory, NULL, 0, SIZE);
  }
  ck_assert_uint_ge(heap_reserved(memory), COUNT * SIZE);
  for (int index = 0; index < COUNT; index++) {
    heap_resize(memory, blocks[index], SIZE, 0);
  }
  ck_assert_uint_le(heap_reserved(memory), COUNT * SIZE / 3);
  heap_destroy(memory);
}
END_TEST

START_TEST(a_heap_grows_into_a_stock_that_is_in_memory_already) {
  enum {
    COUNT = 5 * 1024,
    SIZE = 1024
  };
  void *blocks[COUNT] = {0};
  heap *memory = heap_create();
  heap_fill_stock();
  ck_assert(heap_stock_is_full());

  for (int index = 0; index < COUNT; index++) {
    blocks[index] = heap_resize(memory, NULL, 0, SIZE);
  }
  ck_assert(!heap_stock_is_full());
  for (int index = 0; index < COUNT; index++) {
    unsigned char resident = 0;
    mincore((char *)blocks[index] - (uintptr_t)blocks[index] % getpagesize(), 1, &resident);
    ck_assert(resident & 1);
    heap_resize(memory, blocks[index], SIZE, 0);
  }
  heap_destroy(memory);
}
END_TEST

SUITE(heap) {
  tcase_add_test(tests, a_heap_grows_into_a_stock_that_is_in_memory_already);
  tcase_add_test(tests, blocks_keep_their_bytes_through_any_mix_of_resizes);
  tcase_add_test(tests, blocks_of_one_size_are_neighbours_whatever_is_made_between);
  tcase_add_test(tests, most_of_what_is_freed_goes_back_to_the_system);
}
