/* An input method's compositions arrive whole, with their carets. */
#include "lluna.h"
#include "suites.h"

#include <SDL.h>

static void open_window(void) {
  ck_assert_int_eq(ll_window_open(&(ll_window_desc){"events", 8, 8, .offscreen = true}), LL_OK);
  SDL_PumpEvents();
  SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
}

static void expect_composition(const char *text, int32_t caret) {
  ll_event event;
  ck_assert(ll_event_poll(&event, 1));
  ck_assert_int_eq(event.kind, LL_EVENT_COMPOSITION);
  ck_assert_str_eq(event.text, text);
  ck_assert_int_eq(event.caret, caret);
}

START_TEST(short_and_long_compositions_arrive_whole) {
  static const char long_text[] = "にほんごのながいぶんしょうをかいています";
  SDL_PushEvent(
      &(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "にほ", .start = 0, .length = 1}});
  for (int caret = 2; caret <= 3; caret++) {
    SDL_Event event = {.editExt = {.type = SDL_TEXTEDITING_EXT, .start = caret}};
    ck_assert_int_gt(SDL_asprintf(&event.editExt.text, "%s", long_text), 0);
    SDL_PushEvent(&event);
  }

  expect_composition("にほ", 1);
  expect_composition(long_text, 2);
  expect_composition(long_text, 3);
}

SUITE(events) {
  tcase_add_checked_fixture(tests, open_window, ll_window_close);
  tcase_add_test(tests, short_and_long_compositions_arrive_whole);
}
