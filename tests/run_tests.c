/* Runs every registered Check suite, each test in a process of its own. */
#include "suites.h"

#include <stdlib.h>

enum {
  TIMEOUT_SECONDS = 120
};

static SRunner *runner;

void register_suite(const char *name, void (*add_tests)(TCase *)) {
  TCase *tests = tcase_create(name);
  tcase_set_timeout(tests, TIMEOUT_SECONDS);
  add_tests(tests);

  Suite *suite = suite_create(name);
  suite_add_tcase(suite, tests);
  if (runner) {
    srunner_add_suite(runner, suite);
  } else {
    runner = srunner_create(suite);
  }
}

/* If Mesa's driver were unloaded, LeakSanitizer would report what it still holds as leaked. */
__attribute__((visibility("default"))) int dlclose(void *library) {
  (void)library;
  return 0;
}

/* Watching thread-local storage, GCC 12's ASan takes a block that happens to start 16 bytes into a
   page for one with an old glibc's header, and LeakSanitizer then crashes on the range that it read
   there. Such blocks are searched for pointers anyway, as the loader's allocations. */
/* NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*,readability-identifier-naming) */
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
  return "intercept_tls_get_addr=0";
}

int main(void) {
  srunner_run_all(runner, CK_ENV);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
