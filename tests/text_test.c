/* Text is shaped, ordered, wrapped and elided, whatever its bytes are. */
#include "bundle/share.h"
#include "suites.h"
#include "text/atlas.h"
#include "text/layout.h"

#include <limits.h>
#include <math.h>

static ll_text_style style;

static ll_font load(const char *name, ll_font fallback) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/fonts/%s", share_folder(), name);
  return ll_font_load(path, fallback);
}

static void load_fonts(void) {
  style = (ll_text_style){.font = load("regular", load("fallback", 0)), .size = 20};
  ck_assert_int_ne(style.font, 0);
}

static const ll_text_layout *lay_out(const char *text) {
  return ll_text_lay_out(text, strlen(text), &style);
}

static const text_layout *shape(const char *text) {
  return (const text_layout *)lay_out(text);
}

START_TEST(pairs_are_kerned_and_letters_can_be_spaced) {
  float apart = lay_out("A")->width;
  apart += lay_out("V")->width;
  float kerned = lay_out("AV")->width;
  ck_assert_float_lt(kerned, apart - 0.5F);

  style.letter_spacing = 3;
  ck_assert_float_eq_tol(lay_out("AV")->width, kerned + 6, 0.01F);

  style.no_kerning = true;
  ck_assert_float_eq_tol(lay_out("AV")->width, apart + 6, 0.01F);
}

START_TEST(hebrew_runs_backwards_in_the_fallback_font) {
  const text_layout *layout = shape("a אב b");
  const ll_text_cell *cells = layout->summary.cells;
  ck_assert_float_gt(cells[2].leading, cells[3].leading);
  ck_assert_float_gt(cells[2].leading, cells[2].trailing);
  ck_assert_float_gt(cells[5].leading, cells[2].leading);
  ck_assert_int_ne(layout->glyphs[2].font, style.font);
  ck_assert_uint_ne(layout->glyphs[2].index, 0);
}

START_TEST(what_no_fallback_has_comes_from_an_installed_font_that_outlives_a_guest) {
  owner_switch(7);
  const text_layout *layout = shape("a日本");
  owner_release(7);
  ck_assert_int_ne(layout->glyphs[1].font, style.font);
  ck_assert_ptr_nonnull(font_get(layout->glyphs[1].font));
  ck_assert_int_eq(layout->glyphs[1].font, layout->glyphs[2].font);
  ck_assert_uint_ne(layout->glyphs[1].index, 0);
}

START_TEST(arabic_letters_join) {
  uint32_t alone = shape("ب")->glyphs[0].index;
  ck_assert_uint_ne(shape("ببب")->glyphs[1].index, alone);
}

START_TEST(an_icon_is_a_ligature_of_its_name) {
  style.font = load("icons", 0);
  ck_assert_uint_eq(shape("play_arrow")->glyph_count, 1);
  ck_assert_float_eq_tol(lay_out("play_arrow")->width, style.size, 0.01F);
}

START_TEST(lines_wrap_between_words_and_align) {
  float word = lay_out("three")->width;
  style.width = lay_out("one two")->width + 1;
  style.align = 1;
  const ll_text_layout *layout = lay_out("one two three\n");
  ck_assert_uint_eq(layout->line_count, 3);
  ck_assert_uint_eq(layout->cells[8].line, 1);
  ck_assert_float_eq_tol(layout->cells[8].leading, style.width - word, 0.01F);
  ck_assert_uint_eq(ll_text_hit(layout, 0, layout->line_height * 1.5F), 8);
  ck_assert_uint_gt(lay_out("Donaudampfschifffahrt")->line_count, 1);
}

START_TEST(japanese_keeps_brackets_and_small_kana_with_their_neighbours) {
  style.width = lay_out("あい「")->width + 1;
  ck_assert_uint_eq(lay_out("あい「う」")->cells[1].line, 0);
  ck_assert_uint_eq(lay_out("あい「う」")->cells[2].line, 1);
  ck_assert_uint_eq(lay_out("あいきょ")->cells[2].line, 1);
  ck_assert_uint_eq(lay_out("あいきよ")->cells[2].line, 0);
}

START_TEST(a_zero_width_space_lets_a_line_break) {
  style.width = lay_out("onetw")->width + 1;
  ck_assert_uint_eq(lay_out("one\u200btwo")->cells[4].line, 1);
}

/* Each is laid out a little wider than `fits`, and its second line starts with `second`. */
static const struct {
  const char *text, *fits, *second;
} BREAKS[] = {
    {"我们玩Moonwalker", "Moonwalker", "Moonwalker"},
    {"ゲームはLevel", "ゲームはLe", "Level"},
    {"我们得了12345分", "我们得了123", "12345分"},
    {"你好世界。再见", "你好世界", "界。再见"},
    {"あいうスーパー", "あいうス", "スーパー"},
    {"我们看《西游》", "我们看《", "《西游》"},
    {"あいう　えお", "あいう", "えお"},
    {"wait—what", "wait—wh", "what"},
    {"it is -15", "it is -1", "-15"},
    {"ran 10\u00a0km", "ran 10 k", "10\u00a0km"},
    {"oh Bonjour !", "oh Bonjour ", "Bonjour !"},
    {"go a/\u2060bc", "go a/b", "a/\u2060bc"},
    {"on 12/25", "on 12/2", "12/25"},
    {"one\u2028two", "one two three", "two"},
    {"one\rtwo", "one two three", "two"},
    {"one\r\ntwo", "one two three", "two"},
    {"ab👍🏽", "ab👍", "👍🏽"},
};

START_TEST(lines_break_where_unicode_says) {
  style.width = lay_out(BREAKS[_i].fits)->width + 1;
  const ll_text_layout *layout = lay_out(BREAKS[_i].text);
  ck_assert_uint_eq(layout->line_count, 2);
  uint32_t offset = ll_text_hit(layout, 0, layout->line_height * 1.5F);
  ck_assert_str_eq(BREAKS[_i].text + offset, BREAKS[_i].second);
}

START_TEST(a_soft_hyphen_shows_only_where_the_line_breaks) {
  float whole = lay_out("mammoth")->width;
  float first = lay_out("mam-")->width;
  ck_assert_float_eq_tol(lay_out("mam\u00adit")->width, lay_out("mamit")->width, 0.01F);
  style.width = whole - 1;
  ck_assert_uint_eq(lay_out("mam\u00admoth")->cells[4].line, 1);
  ck_assert_float_eq_tol(lay_out("mam\u00admoth")->width, first, 0.01F);
}

START_TEST(a_line_of_code_stays_one_line) {
  style.no_separators = true;
  ck_assert_uint_eq(lay_out("one\u2028two\fthree")->line_count, 1);
}

START_TEST(only_text_that_does_not_fit_is_elided) {
  style.elide = true;
  style.width = lay_out("Crate")->width;
  ck_assert(!lay_out("Crate")->elided);
  ck_assert(lay_out("Crates")->elided);
  ck_assert_float_le(lay_out("Crates")->width, style.width);
  ck_assert_uint_eq(lay_out("a\nb")->line_count, 1);
}

START_TEST(a_caret_never_splits_an_accent_from_its_letter) {
  const ll_text_layout *layout = lay_out("e\xCC\x81x");
  ck_assert_uint_eq(layout->cell_count, 3);
  ck_assert_uint_eq(ll_text_cell_at(layout, 2), 0);
  ck_assert_uint_eq(ll_text_hit(layout, layout->cells[0].trailing - 1, 0), 3);
}

START_TEST(random_bytes_keep_their_cells_in_order) {
  static const char *const pieces[] = {"a",  " ",        "\n",           "א",    "ب",    "\t",
                                       "漢", "\xCC\x81", "\xE2\x80\x8D", "\xFF", "\xD7", "(",
                                       "->", "\r",       "\xE2\x80\x8F", "1"};
  unsigned seed = 1;
  for (int round = 0; round < 3000; round++) {
    char text[128] = "";
    size_t size = 0;
    for (int count = rand_r(&seed) % 24; count > 0; count--) {
      size += snprintf(text + size, sizeof text - size, "%s", pieces[rand_r(&seed) % 16]);
    }
    style.width = rand_r(&seed) % 80;
    style.elide = round % 3 == 0;
    const ll_text_layout *layout = lay_out(text);
    bool sound = isfinite(layout->width) && layout->cells[layout->cell_count - 1].offset <= size;
    for (uint32_t i = 1; i < layout->cell_count; i++) {
      sound &= layout->cells[i].offset > layout->cells[i - 1].offset;
      sound &= layout->cells[i].line < layout->line_count && isfinite(layout->cells[i].leading);
    }
    ck_assert_msg(sound, "round %d", round);
  }
}

START_TEST(bad_fonts_and_sizes_are_refused) {
  ck_assert_int_eq(load("../shaders/canvas.vert", 0), 0);
  ck_assert_ptr_nonnull(strstr(ll_last_error(), "canvas.vert: this is not a whole TrueType"));
  style.size = NAN;
  ck_assert_ptr_null(lay_out("a"));
  style.size = 10;
  ll_font_destroy(style.font);
  ck_assert_ptr_null(lay_out("a"));
  ck_assert_str_eq(ll_last_error(), "the font has been destroyed");
}

static uint32_t ink_of(glyph_image image) {
  const ll_texture_desc *atlas = ll_texture_get(atlas_texture());
  uint32_t ink = 0;
  for (int32_t i = 0; i < image.width * image.height; i++) {
    ink +=
        ((const uint8_t *)
             atlas->pixels)[(image.y + i / image.width) * atlas->width + image.x + i % image.width];
  }
  return ink;
}

START_TEST(the_atlas_grows_fills_up_and_outlives_a_guest) {
  glyph_key key = {style.font, shape("M")->glyphs[0].index, 0, 20, 0};
  glyph_image first;
  owner_switch(7);
  ck_assert(atlas_find(&key, &first));
  owner_release(7);
  uint32_t ink = ink_of(first);
  ck_assert_uint_gt(ink, 0);

  glyph_image image;
  for (key.size = 900; atlas_find(&key, &image);) {
    key.size++;
  }
  ck_assert_float_gt(key.size, 910);
  ck_assert_uint_eq(ink_of(first), ink);

  atlas_clear();
  key.size = 20;
  key.outline = 2;
  ck_assert(atlas_find(&key, &image));
  ck_assert_uint_gt(ink_of(image), 2 * ink);
}

SUITE(text) {
  tcase_add_checked_fixture(tests, load_fonts, NULL);
  tcase_add_test(tests, pairs_are_kerned_and_letters_can_be_spaced);
  tcase_add_test(tests, hebrew_runs_backwards_in_the_fallback_font);
  tcase_add_test(tests, what_no_fallback_has_comes_from_an_installed_font_that_outlives_a_guest);
  tcase_add_test(tests, arabic_letters_join);
  tcase_add_test(tests, an_icon_is_a_ligature_of_its_name);
  tcase_add_test(tests, lines_wrap_between_words_and_align);
  tcase_add_test(tests, japanese_keeps_brackets_and_small_kana_with_their_neighbours);
  tcase_add_test(tests, a_zero_width_space_lets_a_line_break);
  tcase_add_loop_test(tests, lines_break_where_unicode_says, 0, sizeof BREAKS / sizeof *BREAKS);
  tcase_add_test(tests, a_soft_hyphen_shows_only_where_the_line_breaks);
  tcase_add_test(tests, a_line_of_code_stays_one_line);
  tcase_add_test(tests, only_text_that_does_not_fit_is_elided);
  tcase_add_test(tests, a_caret_never_splits_an_accent_from_its_letter);
  tcase_add_test(tests, random_bytes_keep_their_cells_in_order);
  tcase_add_test(tests, bad_fonts_and_sizes_are_refused);
  tcase_add_test(tests, the_atlas_grows_fills_up_and_outlives_a_guest);
}
