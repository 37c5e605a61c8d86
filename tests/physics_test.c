/* Physics through its C interface: results, and lifetimes that Lua never gets wrong. */
#include "base/pool.h"
#include "suites.h"

#include <math.h>

#define STEP (1 / 60.0f)

static const ll_body_desc DYNAMIC = {.mass = 1, .gravity_scale = 1, .continuous = true};
static const ll_collider_desc BALL = {.shape = {LL_SHAPE_SPHERE, {1, 1, 1}}};

static ll_scene scene;
static ll_physics physics;
static ll_mesh triangle;

static void set_up(void) {
  static const ll_vertex vertices[] = {
      {.position = {-9, 0, -9}}, {.position = {0, 0, 9}}, {.position = {9, 0, -9}}};
  static const uint32_t indices[] = {0, 1, 2};
  triangle = ll_mesh_create(&(ll_mesh_desc){
      .vertices = vertices, .vertex_count = 3, .indices = indices, .index_count = 3});
  scene = ll_scene_create();
  physics = ll_physics_create(scene);
  ll_physics_set_gravity(physics, (float[]){0, -10, 0});
}

static void tear_down(void) {
  ll_physics_destroy(physics);
  ll_scene_destroy(scene);
  ll_mesh_destroy(triangle);
  ck_assert_uint_eq(ll_handle_count(), 0);
}

static ll_object place(float x, float y, const ll_collider_desc *collider) {
  ll_object object = ll_object_create(ll_scene_root(scene), "Thing");
  ll_object_set_position(object, x, y, 0);
  ck_assert(ll_collider_create(physics, object, collider));
  return object;
}

static ll_object place_ground(void) {
  return place(0, 0, &(ll_collider_desc){.shape = {LL_SHAPE_MESH, {1, 1, 1}}, .mesh = triangle});
}

static void step(int count) {
  for (int index = 0; index < count; index++) {
    ll_physics_begin_step(physics);
    ck_assert_int_eq(ll_physics_step(physics, STEP), LL_OK);
  }
}

static float height_of(ll_object object) {
  return ll_object_pose(object)->position[1];
}

START_TEST(a_fall_matches_the_sum_of_its_steps) {
  ll_object ball = place(0, 100, &BALL);
  ll_body_create(physics, ball, &DYNAMIC);
  step(60);
  ck_assert_float_eq_tol(height_of(ball), 100 - 10 * STEP * STEP * 60 * 61 / 2, 1e-3f);
}

START_TEST(a_triangle_stops_a_ball_at_200_metres_a_second) {
  place_ground();
  ll_object ball = place(0, 21, &BALL);
  ll_body body = ll_body_create(physics, ball, &DYNAMIC);
  ll_body_push(body, LL_PUSH_VELOCITY, (float[]){0, -200, 0}, NULL);
  step(60);
  ck_assert_float_eq_tol(height_of(ball), 0.5f, 0.01f);
}

START_TEST(a_collider_whose_mesh_is_destroyed_touches_nothing) {
  place_ground();
  ll_object ball = place(0, 0.5f, &BALL);
  ll_body_create(physics, ball, &DYNAMIC);
  step(30);
  ck_assert_float_eq_tol(height_of(ball), 0.5f, 0.01f);
  ll_mesh_destroy(triangle);
  step(60);
  ck_assert_float_lt(height_of(ball), -4);
}

START_TEST(a_level_of_many_colliders_follows_its_mesh_as_that_changes_and_goes) {
  for (int index = 0; index < 600; index++) {
    ll_object_set_position(place_ground(), (float)index * 20, 0, 0);
  }
  ll_object ball = place(40, 0.5f, &BALL);
  ll_body_create(physics, ball, &DYNAMIC);
  step(30);
  ck_assert_float_eq_tol(height_of(ball), 0.5f, 0.01f);

  static const ll_vertex lower[] = {
      {.position = {-9, -2, -9}}, {.position = {0, -2, 9}}, {.position = {9, -2, -9}}};
  ll_mesh_set(triangle, &(ll_mesh_desc){.vertices = lower,
                                        .vertex_count = 3,
                                        .indices = (uint32_t[]){0, 1, 2},
                                        .index_count = 3});
  step(90);
  ck_assert_float_eq_tol(height_of(ball), -1.5f, 0.01f);
  ll_mesh_destroy(triangle);
  step(60);
  ck_assert_float_lt(height_of(ball), -4);
}

START_TEST(a_preparation_outlives_its_mesh) {
  ck_assert(!ll_collider_prepare(triangle, LL_SHAPE_BOX));
  ll_job job = ll_collider_prepare(triangle, LL_SHAPE_HULL);
  ck_assert(job);
  ll_mesh_destroy(triangle);
  ck_assert(!ll_collider_prepare(triangle, LL_SHAPE_HULL));
  ck_assert_int_eq(ll_job_wait(job), LL_OK);
  ll_job_destroy(job);
}

START_TEST(what_is_on_a_destroyed_object_goes_with_it) {
  ll_object ground = place_ground(), ball = place(0, 0.5f, &BALL);
  ll_body body = ll_body_create(physics, ball, &DYNAMIC);
  ll_joint_create(physics, ball, &(ll_joint_desc){.kind = LL_JOINT_SPRING, .connected = ground});
  ll_physics_listen(ground, false);
  step(1);
  ck_assert_int_eq(ll_physics_last_report(physics)->contact_events[0].phase, LL_CONTACT_ENTER);

  /* The next object takes the same slot. */
  ll_object_destroy(ball);
  ll_object next = place(0, 5, &BALL);
  ck_assert_int_eq(ll_physics_blend(physics, 0.5f), LL_OK);
  ll_physics_listen(ground, false);
  step(1);

  const ll_physics_report *report = ll_physics_last_report(physics);
  ck_assert_uint_eq(report->contact_event_count, 1);
  ck_assert_int_eq(report->contact_events[0].phase, LL_CONTACT_EXIT);
  ck_assert_int_eq(ll_body_push(body, LL_PUSH_FORCE, (float[]){0, 1, 0}, NULL), LL_STALE);
  ck_assert_float_eq(height_of(next), 5);
}

START_TEST(a_world_outlives_its_scene) {
  ll_body body = ll_body_create(physics, place(0, 0, &BALL), &DYNAMIC);
  step(1);
  ll_scene_destroy(scene);
  step(1);
  ck_assert_int_eq(ll_body_get(body, &(ll_body_state){0}), LL_STALE);
}

START_TEST(releasing_an_owner_frees_its_whole_world) {
  ll_physics_destroy(physics);
  ll_scene_destroy(scene);
  uint32_t before = ll_handle_count();

  owner_switch(1);
  scene = ll_scene_create();
  physics = ll_physics_create(scene);
  place_ground();
  ll_object ball = place(0, 0.5f, &BALL), other = place(2, 0.5f, &BALL);
  ll_body_create(physics, ball, &DYNAMIC);
  ll_body_create(physics, other, &DYNAMIC);
  ll_joint_create(physics, ball, &(ll_joint_desc){.connected = other});
  ll_physics_listen(ball, true);
  step(1);
  owner_switch(0);

  ck_assert_uint_gt(ll_handle_count(), before);
  owner_release(1);
  ck_assert_uint_eq(ll_handle_count(), before);
}

START_TEST(wrong_arguments_are_refused) {
  ll_object ball = place(0, 0, &BALL);
  ck_assert(!ll_body_create(physics, ball, &(ll_body_desc){0}));
  ck_assert_str_eq(ll_last_error(), "a dynamic body needs a mass");
  ck_assert(ll_body_create(physics, ball, &DYNAMIC));
  ck_assert(!ll_body_create(physics, ball, &DYNAMIC));
  ck_assert_str_eq(ll_last_error(), "'Thing' has a body already");

  ll_scene elsewhere = ll_scene_create();
  ll_object stranger = ll_object_create(ll_scene_root(elsewhere), "Stranger");
  ck_assert(!ll_collider_create(physics, stranger, &BALL));
  ck_assert(!ll_joint_create(physics, ball, &(ll_joint_desc){.connected = stranger}));
  ll_scene_destroy(elsewhere);

  ck_assert(!ll_collider_create(physics, ll_scene_root(scene), &BALL));
  ck_assert(!ll_collider_create(physics, ball, &(ll_collider_desc){0}));
  ck_assert(!ll_collider_create(physics, ball, &(ll_collider_desc){BALL.shape, .layer = 32}));
  ck_assert_int_eq(ll_physics_step(physics, NAN), LL_INVALID);
  ck_assert_int_eq(ll_physics_step(physics + 1, STEP), LL_STALE);
}

enum {
  THING_COUNT = 24,
  CHANGE_COUNT = 6000
};

typedef struct thing {
  ll_object object;
  ll_body body;
  ll_collider collider;
  ll_joint joint;
} thing;

static uint32_t random_below(uint32_t limit) {
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return (state >> 16) % limit;
}

static void change_at_random(thing *self, const thing *other) {
  float amount = random_below(9) / 2.0f - 1;
  ll_body_desc body = {.motion = random_below(4),
                       .mass = 1,
                       .gravity_scale = 1,
                       .continuous = true,
                       .interpolate = true,
                       .capsule = self->collider,
                       .step_height = 0.3f};
  ll_collider_desc collider = {.shape = {LL_SHAPE_BOX + random_below(5), {1, 2, amount}},
                               .mesh = triangle,
                               .trigger = !random_below(4)};
  switch (random_below(10)) {
  case 0:
    ll_body_destroy(self->body);
    break;
  case 1:
    if (ll_body_set(self->body, &body) != LL_OK) {
      self->body = ll_body_create(physics, self->object, &body);
    }
    break;
  case 2:
    ll_collider_destroy(self->collider);
    self->collider = ll_collider_create(physics, self->object, &collider);
    break;
  case 3:
    ll_collider_set(self->collider, &collider);
    break;
  case 4:
    ll_joint_destroy(self->joint);
    self->joint = ll_joint_create(
        physics, self->object,
        &(ll_joint_desc){.kind = random_below(3), .connected = other->object, .stiffness = 9});
    break;
  case 5:
    ll_object_set_parent(self->object, amount > 1 ? other->object : ll_scene_root(scene), 0);
    break;
  case 6:
    ll_object_set_scale(self->object, 1, amount, 1);
    break;
  case 7:
    ll_object_destroy(amount > 2 ? self->object : 0);
    break;
  case 8:
    ll_mesh_set(triangle, ll_mesh_get(triangle));
    break;
  default:
    ll_object_set_position(self->object, amount, 1, 0);
  }
}

/* Most of its worth is under the sanitizers. */
START_TEST(any_order_of_changes_keeps_enters_and_exits_paired) {
  thing things[THING_COUNT] = {0};
  int touching = 0, entered = 0;
  for (int change = 0; change <= CHANGE_COUNT; change++) {
    thing *self = &things[random_below(THING_COUNT)];
    if (!ll_object_alive(self->object)) {
      self->object = place(0, 1, &BALL);
    }
    change_at_random(self, &things[random_below(THING_COUNT)]);
    if (change % 3) {
      continue;
    }

    for (int index = 0; index < THING_COUNT && change < CHANGE_COUNT; index++) {
      ll_physics_listen(things[index].object, false);
    }
    ll_physics_show_riders(physics, STEP);
    ll_physics_begin_frame(physics, (double)STEP * (change % 4), STEP);
    step(1);
    ll_physics_blend(physics, 0.5f);
    const ll_physics_report *report = ll_physics_last_report(physics);
    for (uint32_t index = 0; index < report->contact_event_count; index++) {
      bool enters = report->contact_events[index].phase == LL_CONTACT_ENTER;
      entered += enters;
      touching += enters ? 1 : -1;
      ck_assert(isfinite(report->contact_events[index].point[0] +
                         report->contact_events[index].normal[0]));
    }
  }
  ck_assert_int_gt(entered, 1000);
  ck_assert_int_eq(touching, 0);
}

SUITE(physics) {
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_test(tests, a_fall_matches_the_sum_of_its_steps);
  tcase_add_test(tests, a_triangle_stops_a_ball_at_200_metres_a_second);
  tcase_add_test(tests, a_collider_whose_mesh_is_destroyed_touches_nothing);
  tcase_add_test(tests, a_level_of_many_colliders_follows_its_mesh_as_that_changes_and_goes);
  tcase_add_test(tests, a_preparation_outlives_its_mesh);
  tcase_add_test(tests, what_is_on_a_destroyed_object_goes_with_it);
  tcase_add_test(tests, a_world_outlives_its_scene);
  tcase_add_test(tests, releasing_an_owner_frees_its_whole_world);
  tcase_add_test(tests, wrong_arguments_are_refused);
  tcase_add_test(tests, any_order_of_changes_keeps_enters_and_exits_paired);
}
