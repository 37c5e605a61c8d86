/* How a test file joins the run. */
#pragma once

#include <check.h>

void register_suite(const char *name, void (*add_tests)(TCase *));

/* Opens a function that adds this file's tests and fixtures to `tests`:
     SUITE(pool) { tcase_add_test(tests, reuses_slots); } */
#define SUITE(name)                                                                                \
  static void add_##name##_tests(TCase *tests);                                                    \
  __attribute__((constructor)) static void register_##name##_suite(void) {                         \
    register_suite(#name, add_##name##_tests);                                                     \
  }                                                                                                \
  static void add_##name##_tests(TCase *tests)
