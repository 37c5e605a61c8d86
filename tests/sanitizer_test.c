/* The search for leaks at the end of a test survives wherever a driver's thread-local block lies.
 */
#include "suites.h"

#include <SDL.h>
#include <stdint.h>

enum {
  BLOCK = 32,
  PAGE = 4096,
  FATAL_OFFSET = 16, /* run_tests.c says why */
  MOST_TRIES = 2000,
};

/* Uses up blocks until the next one that ASan hands out starts at that offset in a page. */
static void approach_fatal_offset(void) {
  static void *volatile kept[MOST_TRIES];
  kept[0] = malloc(BLOCK);
  for (int index = 1; index < MOST_TRIES; index++) {
    kept[index] = malloc(BLOCK);
    if ((2 * (uintptr_t)kept[index] - (uintptr_t)kept[index - 1]) % PAGE == FATAL_OFFSET) {
      return;
    }
  }
}

START_TEST(a_thread_local_block_may_start_just_inside_a_page) {
  char path[PAGE];
  char *build = SDL_GetBasePath();
  snprintf(path, sizeof path, "%smake/libthread-local.so", build);
  SDL_free(build);
  char *(*thread_block)(void) = SDL_LoadFunction(SDL_LoadObject(path), "thread_block");
  ck_assert_msg(thread_block, "%s", SDL_GetError());

  approach_fatal_offset();
  char *block = thread_block();

#ifdef __SANITIZE_ADDRESS__
  ck_assert_uint_eq((uintptr_t)block % PAGE, FATAL_OFFSET);
#else
  ck_assert_ptr_nonnull(block);
#endif
}
END_TEST

SUITE(sanitizer) {
  tcase_add_test(tests, a_thread_local_block_may_start_just_inside_a_page);
}
