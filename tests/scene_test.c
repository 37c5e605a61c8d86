/* The object hierarchy, its transforms, and the lists kept for the renderer. */
#include "scene/storage.h"
#include "suites.h"

#define TOLERANCE 1e-4f

static ll_scene scene;
static ll_object root;
static ll_mesh triangle;

static void set_up(void) {
  static const ll_vertex vertices[] = {
      {.position = {-1, -1, 0}}, {.position = {1, -1, 0}}, {.position = {0, 1, 0}}};
  static const uint32_t indices[] = {0, 1, 2};
  scene = ll_scene_create();
  root = ll_scene_root(scene);
  triangle = ll_mesh_create(&(ll_mesh_desc){
      .vertices = vertices, .vertex_count = 3, .indices = indices, .index_count = 3});
}

static void tear_down(void) {
  ll_scene_destroy(scene);
  ll_mesh_destroy(triangle);
  ck_assert_uint_eq(ll_handle_count(), 0);
}

static const draw_list *draws(void) {
  ll_scene_update(scene);
  return &((scene_data *)pool_find(&scene_pool, scene))->draws;
}

static ll_object place_triangle(ll_object parent, float x, float z) {
  ll_object object = ll_object_create(parent, "Triangle");
  ll_renderer_create(object, &(ll_renderer_desc){.mesh = triangle});
  ll_object_set_position(object, x, 0, z);
  return object;
}

static void assert_near(const float *actual, const float *expected, int count) {
  for (int index = 0; index < count; index++) {
    ck_assert_float_eq_tol(actual[index], expected[index], TOLERANCE);
  }
}

START_TEST(a_child_follows_its_parent_before_and_after_an_update) {
  ll_object parent = ll_object_create(root, "Parent");
  ll_object child = ll_object_create(parent, "Child");
  ll_object_set_position(child, 1, 0, 0);
  ll_object_set_position(parent, 0, 5, 0);
  ll_object_set_scale(parent, 2, 2, 2);
  ll_object_set_rotation(parent, 0, 1, 0, 1); /* a quarter turn about Y, once normalized */

  float matrix[16];
  for (int round = 0; round < 2; round++) {
    ll_object_world_matrix(child, matrix);
    assert_near(matrix + 12, (float[]){0, 5, -2, 1}, 4);
    ll_scene_update(scene);
  }
}
END_TEST

START_TEST(an_update_rebuilds_only_what_moved_and_each_once) {
  ll_object parent = ll_object_create(root, "Parent");
  ll_object child = ll_object_create(parent, "Child");
  ll_object_create(root, "Still");
  ck_assert_uint_eq(ll_scene_update(scene), 3);
  ck_assert_uint_eq(ll_scene_update(scene), 0);

  ll_object_set_position(child, 1, 0, 0);
  ck_assert_uint_eq(ll_scene_update(scene), 1);
  ll_object_set_position(child, 2, 0, 0);
  ll_object_set_position(parent, 2, 0, 0);
  ck_assert_uint_eq(ll_scene_update(scene), 2);
}
END_TEST

START_TEST(destroying_an_object_makes_its_descendants_stale) {
  ll_object parent = ll_object_create(root, "Parent");
  ll_object child = place_triangle(parent, 0, 0);
  ck_assert_int_eq(ll_object_destroy(parent), LL_OK);
  ll_object_create(root, "Takes the slot");

  ck_assert(!ll_object_alive(child));
  ck_assert_int_eq(ll_object_set_position(parent, 0, 0, 0), LL_STALE);
  ck_assert_str_eq(ll_last_error(), "the object has been destroyed");
  ck_assert_uint_eq(draws()->count, 0);
}
END_TEST

START_TEST(cycles_other_scenes_and_bad_numbers_are_refused) {
  ll_object parent = ll_object_create(root, "Parent");
  ll_object child = ll_object_create(parent, "Child");
  ck_assert_int_eq(ll_object_set_parent(parent, child, 0), LL_INVALID);
  ck_assert_str_eq(ll_last_error(), "'Parent' cannot go inside itself");

  ll_scene other = ll_scene_create();
  ck_assert_int_eq(ll_object_set_parent(child, ll_scene_root(other), 0), LL_INVALID);
  ll_scene_destroy(other);

  ck_assert_int_eq(ll_object_set_position(child, NAN, 0, 0), LL_INVALID);
  ck_assert_str_eq(ll_last_error(), "the position of 'Child' must be made of finite numbers");
  ck_assert_int_eq(ll_object_set_rotation(child, 0, 0, 0, 0), LL_INVALID);
  ck_assert_int_eq(ll_object_destroy(root), LL_INVALID);
}
END_TEST

START_TEST(siblings_keep_the_order_they_are_given) {
  ll_object first = ll_object_create(root, "First");
  ll_object second = ll_object_create(root, "Second");
  ll_object third = ll_object_create(root, "Third");
  ll_object_set_parent(third, root, first);

  ck_assert_int_eq(ll_object_first_child(root), third);
  ck_assert_int_eq(ll_object_next_sibling(third), first);
  ck_assert_int_eq(ll_object_previous_sibling(second), first);
  ck_assert_int_eq(ll_object_last_child(root), second);
}
END_TEST

START_TEST(the_pose_under_another_parent_keeps_the_world_matrix_even_when_mirrored) {
  ll_object parent = ll_object_create(root, "Parent");
  ll_object_set_position(parent, 1, 2, 3);
  ll_object_set_rotation(parent, 0.2f, 0.5f, -0.1f, 0.8f);
  ll_object_set_scale(parent, -2, 2, 2);
  ll_object object = ll_object_create(root, "Object");
  ll_object_set_position(object, -4, 0, 1);
  ll_object_set_rotation(object, 0.7f, 0.1f, 0.3f, 0.2f);
  ll_object_set_scale(object, 1, 2, 3);

  float before[16], after[16];
  ll_pose pose;
  ll_object_world_matrix(object, before);
  ck_assert_int_eq(ll_object_pose_under(object, parent, &pose), LL_OK);
  ll_object_set_parent(object, parent, 0);
  ll_object_set_position(object, pose.position[0], pose.position[1], pose.position[2]);
  ll_object_set_rotation(object, pose.rotation[0], pose.rotation[1], pose.rotation[2],
                         pose.rotation[3]);
  ll_object_set_scale(object, pose.scale[0], pose.scale[1], pose.scale[2]);
  ll_object_world_matrix(object, after);
  assert_near(after, before, 16);
}
END_TEST

START_TEST(a_disabled_ancestor_takes_meshes_off_the_draw_list) {
  ll_object parent = ll_object_create(root, "Parent");
  place_triangle(parent, 1, 0);
  place_triangle(root, 2, 0);
  ck_assert_uint_eq(draws()->count, 2);

  ll_object_set_enabled(parent, false);
  ck_assert_uint_eq(draws()->count, 1);
  ck_assert_float_eq(draws()->x[0], 2);

  ll_object_set_position(parent, 10, 0, 0);
  ll_object_set_enabled(parent, true);
  ck_assert_uint_eq(draws()->count, 2);
  ck_assert_float_eq(draws()->x[1], 11);
}
END_TEST

START_TEST(a_block_is_marked_only_for_what_has_changed) {
  ll_object object = place_triangle(root, 0, 0);
  draw_list before = *draws();
  before.moved[0] = before.restyled[0] = false;
  ck_assert(!draws()->moved[0]);

  ll_object_set_position(object, 1, 0, 0);
  ck_assert(draws()->moved[0] && !draws()->restyled[0]);

  ll_object_set_scale(object, -1, 1, 1);
  ck_assert(draws()->restyled[0]);
}
END_TEST

START_TEST(bounds_cover_descendants) {
  ll_object parent = place_triangle(root, 0, 0);
  ll_object_set_scale(place_triangle(parent, 5, -3), 2, 2, 2);
  float bounds[6];
  ll_object_bounds(parent, bounds);
  assert_near(bounds, (float[]){-1, -2, -3, 7, 2, 0}, 6);
}
END_TEST

START_TEST(a_ray_picks_the_nearest_triangle_it_really_crosses) {
  ll_object far = place_triangle(root, 0, -9);
  ll_object near = place_triangle(root, 0, -4);
  const float forward[] = {0, 0, -1};
  ll_mesh_hit hit;

  ck_assert(ll_scene_pick(scene, (float[]){0, 0, 0}, forward, 0, &hit));
  ck_assert_int_eq(hit.object, near);
  ck_assert_float_eq_tol(hit.distance, 4, TOLERANCE);
  assert_near(hit.normal, (float[]){0, 0, 1}, 3);

  ck_assert(ll_scene_pick(scene, (float[]){0, 0, 0}, forward, near, &hit));
  ck_assert_int_eq(hit.object, far);
  ck_assert(!ll_scene_pick(scene, (float[]){0.8f, 0.8f, 0}, forward, 0, &hit));
}
END_TEST

START_TEST(a_very_deep_chain_updates_and_is_destroyed) {
  enum {
    DEPTH = 200000
  };
  ll_object last = root;
  for (int level = 0; level < DEPTH; level++) {
    last = ll_object_create(last, "Link");
    ll_object_set_position(last, 1, 0, 0);
  }
  ck_assert_uint_eq(ll_scene_update(scene), DEPTH);

  float matrix[16];
  ll_object_world_matrix(last, matrix);
  ck_assert_float_eq(matrix[12], DEPTH);
}
END_TEST

START_TEST(an_update_shared_between_threads_places_everything_once) {
  enum {
    COUNT = 45000
  };
  ll_object still = ll_object_create(root, "Still"), moving = ll_object_create(root, "Moving");
  ll_object_set_position(still, 0, 1, 0);
  ll_scene_update(scene);
  const ll_object parents[] = {root, still, moving};
  for (int index = 0; index < COUNT; index++) {
    place_triangle(parents[index % 3], index, 0);
  }
  ll_object_set_position(moving, 0, 2, 0);
  ck_assert_uint_eq(ll_scene_update(scene), COUNT + 1);
  ck_assert_uint_eq(ll_scene_update(scene), 0);

  const draw_list *list = draws();
  int placed = 0;
  for (int index = 0; index < COUNT; index++) {
    placed += list->x[index] == index && list->transforms[index].rows[1][3] == index % 3;
  }
  ck_assert_int_eq(placed, COUNT);
}
END_TEST

SUITE(scene) {
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_test(tests, a_child_follows_its_parent_before_and_after_an_update);
  tcase_add_test(tests, an_update_rebuilds_only_what_moved_and_each_once);
  tcase_add_test(tests, an_update_shared_between_threads_places_everything_once);
  tcase_add_test(tests, destroying_an_object_makes_its_descendants_stale);
  tcase_add_test(tests, cycles_other_scenes_and_bad_numbers_are_refused);
  tcase_add_test(tests, siblings_keep_the_order_they_are_given);
  tcase_add_test(tests, the_pose_under_another_parent_keeps_the_world_matrix_even_when_mirrored);
  tcase_add_test(tests, a_disabled_ancestor_takes_meshes_off_the_draw_list);
  tcase_add_test(tests, a_block_is_marked_only_for_what_has_changed);
  tcase_add_test(tests, bounds_cover_descendants);
  tcase_add_test(tests, a_ray_picks_the_nearest_triangle_it_really_crosses);
  tcase_add_test(tests, a_very_deep_chain_updates_and_is_destroyed);
}
