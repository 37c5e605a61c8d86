/* The canvas puts the right pixels in the right places. */
#include "lluna.h"
#include "suites.h"

#include <math.h>
#include <stdlib.h>

enum {
  SIDE = 128
};

static const ll_color RED = 0xFF0000FF, BLUE = 0x0000FFFF, BLACK = 0x000000FF;
static ll_target target;
static uint8_t pixels[SIDE][SIDE][4];

static void begin(void) {
  ll_window_desc desc = {.title = "canvas", .width = SIDE, .height = SIDE, .offscreen = true};
  ck_assert_int_eq(ll_window_open(&desc), LL_OK);
  target = ll_target_create(SIDE, SIDE);
  ck_assert_msg(ll_canvas_begin(target) == LL_OK, "%s", ll_last_error());
  ll_canvas_rect(0, 0, SIDE, SIDE, BLACK, 0, 0);
}

static void finish(ll_target drawn) {
  ck_assert_int_eq(ll_canvas_end(), LL_OK);
  ck_assert_int_eq(ll_target_read(drawn, &pixels[0][0][0], sizeof pixels), LL_OK);
}

static int red(int x, int y) {
  return pixels[y][x][0];
}

static float red_area(void) {
  float area = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    area += red(i % SIDE, i / SIDE) / 255.0F;
  }
  return area;
}

START_TEST(a_large_translucent_rounded_box_has_no_seams) {
  ll_canvas_rect(4, 4, 120, 120, 0xFF000080, 10, 0);
  finish(target);
  ck_assert_int_eq(red(4, 4), 0);
  ck_assert_int_eq(red(3, 64), 0);
  for (int i = 4; i < 124; i++) {
    ck_assert(abs(red(i, 64) - 128) <= 1 && abs(red(64, i) - 128) <= 1);
  }
}

START_TEST(a_ring_and_a_line_cover_their_true_area) {
  ll_canvas_rect(10, 10, 40, 40, RED, 20, 3);
  ll_canvas_line(60, 60, 90, 100, RED, 4);
  finish(target);
  ck_assert_float_eq_tol(red_area(), M_PI * (20 * 20 - 17 * 17) + 50 * 4 + M_PI * 4, 5);
}

START_TEST(neighbouring_triangles_leave_no_gap_in_either_winding) {
  ll_canvas_polygon((float[]){10, 10, 50, 10, 50, 50}, 3, RED);
  ll_canvas_polygon((float[]){10, 10, 10, 50, 50, 50}, 3, RED);
  finish(target);
  ck_assert_int_eq(red(30, 30), 255);
  ck_assert(red(9, 30) > 0 && red(9, 30) < 255 && red(30, 9) > 0 && red(30, 9) < 255);
}

START_TEST(clips_hold_and_nonsense_draws_nothing) {
  ll_canvas_rect(NAN, 0, 50, 50, RED, 0, 0);
  ll_canvas_line(0, 0, INFINITY, 9, RED, 2);
  ll_canvas_polygon((float[]){0, 0, NAN, 9, 9, 9}, 3, RED);
  ll_canvas_clip(10, 20, 5, 6);
  for (int i = 0; i < 20000; i++) {
    ll_canvas_rect(0, 0, SIDE, SIDE, i == 19999 ? RED : BLUE, 0, 0);
  }
  finish(target);
  ck_assert_float_eq(red_area(), 30);
  ck_assert_int_eq(red(10, 20), 255);
  ck_assert_int_eq(ll_canvas_end(), LL_INVALID);
}

START_TEST(images_keep_their_top_row_on_top_in_the_window) {
  const uint8_t column[] = {255, 0, 0, 255, 0, 0, 255, 255};
  ll_texture texture = ll_texture_create(
      &(ll_texture_desc){.width = 1, .height = 2, .filter = LL_FILTER_NEAREST, .pixels = column});
  ck_assert_int_eq(ll_canvas_texture(texture, 0, 0, 20, 20, UINT32_MAX), LL_OK);
  ll_canvas_end();

  ll_canvas_begin(0);
  ll_canvas_target(target, 0, 0, SIDE, SIDE);
  ll_canvas_target(target, 64, 64, 64, 64);
  finish(0);
  ck_assert(red(5, 5) == 255 && red(5, 15) == 0 && pixels[15][5][2] == 255);
  ck_assert(red(66, 66) == 255 && red(66, 72) == 0);
}

START_TEST(a_transform_turns_what_is_drawn_and_ends_with_the_drawing) {
  ll_canvas_transform(0, 1, -1, 0, SIDE, 0);
  ll_canvas_rect(10, 20, 40, 8, RED, 0, 0);
  finish(target);
  ck_assert(red(104, 12) == 255 && red(104, 48) == 255 && red(30, 24) == 0);
  ck_assert_float_eq_tol(red_area(), 40 * 8, 1);

  ll_canvas_begin(target);
  ll_canvas_rect(10, 20, 40, 8, RED, 0, 0);
  finish(target);
  ck_assert_int_eq(red(30, 24), 255);
}

START_TEST(a_part_of_a_texture_takes_nothing_from_its_neighbours) {
  const uint8_t texels[] = {0, 0, 255, 255, 255, 0, 0, 255, 0, 0, 255, 255};
  ll_texture texture = ll_texture_create(
      &(ll_texture_desc){.width = 3, .height = 1, .filter = LL_FILTER_LINEAR, .pixels = texels});
  ck_assert_int_eq(ll_canvas_texture_part(texture, 0, 0, SIDE, SIDE, UINT32_MAX, 1, 0, 1, 1),
                   LL_OK);
  finish(target);
  ck_assert_float_eq_tol(red_area(), SIDE * SIDE, 1);
}

SUITE(canvas) {
  tcase_add_checked_fixture(tests, begin, ll_window_close);
  tcase_add_test(tests, a_large_translucent_rounded_box_has_no_seams);
  tcase_add_test(tests, a_ring_and_a_line_cover_their_true_area);
  tcase_add_test(tests, neighbouring_triangles_leave_no_gap_in_either_winding);
  tcase_add_test(tests, clips_hold_and_nonsense_draws_nothing);
  tcase_add_test(tests, a_transform_turns_what_is_drawn_and_ends_with_the_drawing);
  tcase_add_test(tests, a_part_of_a_texture_takes_nothing_from_its_neighbours);
  tcase_add_test(tests, images_keep_their_top_row_on_top_in_the_window);
}
