/* Handles go stale, slots are reused, and owners take their items with them. */
#include "base/pool.h"
#include "suites.h"

typedef struct thing {
  pool_item item;
  int value;
} thing;

static void destroy_thing(ll_handle handle);
static pool things = POOL(thing, "thing", 4, destroy_thing);

static void destroy_thing(ll_handle handle) {
  pool_remove(&things, pool_find(&things, handle));
}

static ll_handle add_thing(void) {
  const thing *added = pool_add(&things);
  return added ? added->item.handle : 0;
}

START_TEST(a_reused_slot_is_zeroed_and_does_not_revive_the_old_handle) {
  thing *first = pool_add(&things);
  first->value = 7;
  ll_handle old = first->item.handle;
  destroy_thing(old);

  thing *second = pool_add(&things);
  ck_assert_ptr_eq(second, first);
  ck_assert_int_eq(second->value, 0);
  ck_assert_ptr_null(pool_get(&things, old));
  ck_assert_str_eq(ll_last_error(), "the thing has been destroyed");
}
END_TEST

START_TEST(made_up_handles_find_nothing) {
  ll_handle freed = add_thing();
  destroy_thing(freed);
  const ll_handle handles[] = {0, 1, -1, -freed, freed + 1, INT64_MAX, INT64_MIN};
  for (size_t index = 0; index < sizeof handles / sizeof *handles; index++) {
    ck_assert_ptr_null(pool_find(&things, handles[index]));
  }
}
END_TEST

START_TEST(a_full_pool_names_its_limit) {
  ck_assert(add_thing() && add_thing() && add_thing());
  ck_assert_int_eq(add_thing(), 0);
  ck_assert_str_eq(ll_last_error(), "cannot make another thing: the limit is 3");
}
END_TEST

START_TEST(releasing_an_owner_leaves_the_others_alone) {
  ll_handle kept = add_thing();
  owner_switch(5);
  ll_handle released = add_thing();
  ck_assert_uint_eq(owner_switch(0), 5);

  owner_release(5);
  ck_assert_ptr_nonnull(pool_find(&things, kept));
  ck_assert_ptr_null(pool_find(&things, released));
  ck_assert_uint_eq(ll_handle_count(), 1);
}
END_TEST

SUITE(pool) {
  tcase_add_test(tests, a_reused_slot_is_zeroed_and_does_not_revive_the_old_handle);
  tcase_add_test(tests, made_up_handles_find_nothing);
  tcase_add_test(tests, a_full_pool_names_its_limit);
  tcase_add_test(tests, releasing_an_owner_leaves_the_others_alone);
}
