/* Voices end with their sound, their output or their owner, and leave no memory behind. */
#include "base/pool.h"
#include "suites.h"

#include <math.h>
#include <sndfile.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  RATE = 8000,
  GUEST = 7,
  FRAMES = 4800,
};

static const ll_voice_desc plain = {.gain = 1, .pitch = 1, .looping = true};
static const int lengths[] = {1, 11}; /* in seconds: one that is decoded, and one that streams */
static char path[] = "/tmp/lluna-audio-XXXXXX";

static ll_sound load_tone(int seconds) {
  SF_INFO format = {.samplerate = RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  SNDFILE *file = sf_open_fd(mkstemp(path), SFM_WRITE, &format, true);
  for (int frame = 0; frame < seconds * RATE; frame++) {
    sf_writef_float(file, &(float){0.5F * sinf(0.3F * frame)}, 1);
  }
  sf_close(file);

  ll_sound_info info;
  return ll_sound_commit(ll_sound_read(path), &info);
}

static void remove_tone(void) {
  unlink(path);
}

/* The loudest sample of the second half of a tenth of a second. */
static float peak(void) {
  static float samples[2 * FRAMES];
  ck_assert_int_eq(ll_output_render(samples, FRAMES), LL_OK);
  float loudest = 0;
  for (int index = FRAMES; index < 2 * FRAMES; index++) {
    loudest = fmaxf(loudest, fabsf(samples[index]));
  }
  return loudest;
}

START_TEST(a_sound_takes_its_voices_with_it) {
  ll_output output = ll_output_open(true);
  ll_sound sound = load_tone(lengths[_i]);
  ll_voice voice = ll_voice_start(sound, 0.5, &plain);
  ck_assert_float_gt(peak(), 0.2F);
  ck_assert_double_eq_tol(ll_voice_time(voice), 0.6, 0.001);

  ll_sound_destroy(sound);
  ck_assert_float_eq(peak(), 0);
  ck_assert_int_eq(ll_voice_set(voice, &plain), LL_STALE);
  ck_assert_double_eq(ll_voice_time(voice), LL_VOICE_LOST);
  ll_output_close(output);
  ck_assert_uint_eq(ll_handle_count(), 0);
}
END_TEST

START_TEST(an_owner_leaves_nothing_and_other_sounds_outlast_its_output) {
  ll_sound sound = load_tone(lengths[_i]);
  owner_switch(GUEST);
  ll_output_open(true);
  for (int count = 0; count < LL_MAX_VOICES; count++) {
    ck_assert_int_ne(ll_voice_start(sound, 0, &plain), 0);
  }
  ck_assert_int_eq(ll_voice_start(sound, 0, &plain), 0);
  owner_switch(0);
  owner_release(GUEST);
  ck_assert_uint_eq(ll_handle_count(), 1);

  ll_output output = ll_output_open(true);
  ll_voice_start(sound, 0, &plain);
  ck_assert_float_gt(peak(), 0.2F);
  ll_output_close(output);
  ll_sound_destroy(sound);
}
END_TEST

START_TEST(more_voices_may_end_at_once_than_can_fade) {
  ll_output output = ll_output_open(true);
  ll_sound sound = load_tone(lengths[0]);
  for (int round = 0; round < 8; round++) {
    ll_voice voices[LL_MAX_VOICES];
    for (int index = 0; index < LL_MAX_VOICES; index++) {
      voices[index] = ll_voice_start(sound, 0, &plain);
      ck_assert_int_ne(voices[index], 0);
    }
    ll_output_render((float[2]){0}, 1);
    for (int index = 0; index < LL_MAX_VOICES; index++) {
      ll_voice_destroy(voices[index]);
    }
  }
  ll_voice_start(sound, 0, &plain);
  ck_assert_float_gt(peak(), 0.2F);
  ll_sound_destroy(sound);
  ll_output_close(output);
  ck_assert_uint_eq(ll_handle_count(), 0);
}
END_TEST

SUITE(audio) {
  tcase_add_checked_fixture(tests, NULL, remove_tone);
  tcase_add_loop_test(tests, a_sound_takes_its_voices_with_it, 0, 2);
  tcase_add_loop_test(tests, an_owner_leaves_nothing_and_other_sounds_outlast_its_output, 0, 2);
  tcase_add_test(tests, more_voices_may_end_at_once_than_can_fade);
}
