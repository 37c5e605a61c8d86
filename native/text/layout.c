/* Splits text into paragraphs, runs and lines, and shapes them. */
#include "text/layout.h"

#include "base/error.h"

#include <fribidi.h>
#include <linebreak.h>
#include <math.h>
#include <stdlib.h>
#include <wchar.h>

enum {
  ZERO_WIDTH_JOINER = 0x200D,
  SOFT_HYPHEN = 0xAD,
  FIRST_SKIN_TONE = 0x1F3FB,
  LAST_SKIN_TONE = 0x1F3FF,
  IDEOGRAPHIC_SPACE = 0x3000,
  ELLIPSIS = 0x2026,
  TAB_SPACES = 4
};

/* Lets text fit a width that was measured from it and then rounded. */
static const float WIDTH_TOLERANCE = 0.01F;

typedef struct character {
  font_data *font;
  hb_script_t script;
  float advance;
  bool continues; /* part of the same cell as the one before */
  ll_text_cell cell;
} character;

/* The arrays have an item for each code point, and one more for the end of the text. */
typedef struct builder {
  text_layout *layout;
  const ll_text_style *style;
  hb_buffer_t *buffer;
  uint32_t count;
  character *characters;
  FriBidiChar *codes;
  char *breaks; /* whether a line may end after each: a LINEBREAK_ value */
  FriBidiCharType *types;
  FriBidiBracketType *brackets;
  FriBidiLevel *levels;
  FriBidiStrIndex *order;
  FriBidiParType direction;
  float baseline;
} builder;

/* By default Unicode keeps small kana and the long vowel mark off a line's start, as it does the
   repeat mark. Debian 12's libunibreak has only the looser rule, so it is shown that mark instead.
 */
static utf32_t for_strict_breaking(uint32_t code) {
  static const wchar_t small[] = L"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶーｧｨｩｪｫｬｭｮｯｰ";
  return code >= L'ぁ' && wcschr(small, (wchar_t)code) ? L'々' : code;
}

/* Finds where lines may end. Wherever one must, as at a line separator, the code becomes \n. */
static void find_breaks(builder *self) {
  size_t slots = (size_t)self->count + 1;
  utf32_t *codes = allocate(slots, sizeof *codes);
  for (size_t i = 0; i < slots; i++) {
    codes[i] = for_strict_breaking(self->codes[i]);
  }
  init_linebreak();
  set_linebreaks_utf32(codes, slots, NULL, self->breaks);
  free(codes);

  for (uint32_t i = 0; i < self->count && !self->style->no_separators; i++) {
    if (self->breaks[i] == LINEBREAK_MUSTBREAK) {
      self->codes[i] = '\n';
    }
  }
}

static bool joins_previous(uint32_t code) {
  hb_unicode_general_category_t category =
      hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
  return code == ZERO_WIDTH_JOINER || (code >= FIRST_SKIN_TONE && code <= LAST_SKIN_TONE) ||
         (category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
          category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK);
}

static void decode(builder *self, const char *text, size_t size) {
  hb_buffer_add_utf8(self->buffer, text, size, 0, size);
  const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(self->buffer, &self->count);
  size_t slots = (size_t)self->count + 1;
  self->characters = allocate(slots, sizeof *self->characters);
  self->codes = allocate(slots, sizeof *self->codes);
  self->breaks = allocate(slots, sizeof *self->breaks);
  self->types = allocate(slots, sizeof *self->types);
  self->brackets = allocate(slots, sizeof *self->brackets);
  self->levels = allocate(slots, sizeof *self->levels);
  self->order = allocate(slots, sizeof *self->order);

  for (uint32_t i = 0; i < self->count; i++) {
    self->codes[i] = decoded[i].codepoint;
  }
  self->codes[self->count] = '\n';
  find_breaks(self);

  hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
  font_data *font = font_get(self->style->font);
  hb_script_t script = HB_SCRIPT_LATIN;
  for (uint32_t i = 0; i < self->count; i++) {
    uint32_t code = self->codes[i];
    hb_script_t own = hb_unicode_script(unicode, code);
    if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
      script = own;
    }

    character *each = &self->characters[i];
    each->continues = i > 0 && code != '\n' && self->codes[i - 1] != '\n' &&
                      (joins_previous(code) || self->codes[i - 1] == ZERO_WIDTH_JOINER);
    each->font = font_for(each->continues ? each[-1].font : font, code);
    each->script = script;
    each->cell.offset = decoded[i].cluster;
  }
  self->characters[self->count].cell.offset = size;
}

static bool same_run(const builder *self, uint32_t a, uint32_t b) {
  return self->levels[a] == self->levels[b] &&
         self->characters[a].font == self->characters[b].font &&
         self->characters[a].script == self->characters[b].script;
}

static void add_glyph(text_layout *layout, placed_glyph glyph) {
  if (layout->glyph_count == layout->glyph_capacity) {
    layout->glyph_capacity = layout->glyph_capacity * 2 + 16;
    layout->glyphs = reallocate(layout->glyphs, layout->glyph_capacity, sizeof glyph);
  }
  layout->glyphs[layout->glyph_count++] = glyph;
}

/* Shares the advance of each ligature among its cells, then gives the run's cells their edges. */
static void place_cells(builder *self, uint32_t from, uint32_t to, float leading, float sign) {
  character *all = self->characters;
  for (uint32_t start = from, end; start < to; start = end) {
    uint32_t cells = 1;
    for (end = start + 1; end < to && isnan(all[end].advance); end++) {
      cells += !all[end].continues;
    }
    float share = all[start].advance / cells;
    for (uint32_t i = start; i < end; i++) {
      all[i].advance = i == start || !all[i].continues ? share : 0;
      all[i].cell.line = self->layout->summary.line_count;
      all[i].cell.leading = leading;
      all[i].cell.trailing = leading += sign * all[i].advance;
    }
  }
}

/* Spacing out a script whose letters join would tear its words apart. */
static float letter_spacing(const builder *self, hb_script_t script) {
  bool joined = script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC ||
                script == HB_SCRIPT_NKO || script == HB_SCRIPT_MONGOLIAN;
  return joined ? 0 : self->style->letter_spacing;
}

/* Adds the glyphs of a run that starts at `x`, and returns where it ends. */
static float shape_run(builder *self, uint32_t from, uint32_t to, float x) {
  const font_data *font = self->characters[from].font;
  bool backwards = FRIBIDI_LEVEL_IS_RTL(self->levels[from]);
  hb_buffer_clear_contents(self->buffer);
  hb_buffer_add_codepoints(self->buffer, self->codes, self->count, from, to - from);
  hb_buffer_set_direction(self->buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(self->buffer, self->characters[from].script);

  /* A ligature's letters could not be spaced. */
  float spacing = letter_spacing(self, self->characters[from].script);
  const hb_feature_t features[] = {
      {HB_TAG('k', 'e', 'r', 'n'), !self->style->no_kerning, 0, HB_FEATURE_GLOBAL_END},
      {HB_TAG('l', 'i', 'g', 'a'), spacing == 0, 0, HB_FEATURE_GLOBAL_END}};
  hb_shape(font->shaper, self->buffer, features, sizeof features / sizeof *features);

  /* Characters that a ligature swallows keep this mark. */
  for (uint32_t i = from; i < to; i++) {
    self->characters[i].advance = i == from ? 0 : NAN;
  }

  unsigned count;
  const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(self->buffer, &count);
  const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(self->buffer, NULL);
  float scale = self->style->size / font->face->units_per_EM;
  float left = x;
  for (unsigned i = 0; i < count; i++) {
    uint32_t cluster = glyphs[i].cluster;
    float advance = positions[i].x_advance * scale;
    if (self->codes[cluster] < ' ') {
      advance = self->codes[cluster] == '\t' ? self->style->size / 2 * TAB_SPACES : 0;
    } else {
      add_glyph(self->layout, (placed_glyph){font->item.handle, glyphs[i].codepoint,
                                             x + positions[i].x_offset * scale,
                                             self->baseline - positions[i].y_offset * scale});
    }
    if (i + 1 == count || glyphs[i + 1].cluster != cluster) {
      advance += spacing;
    }
    float *total = &self->characters[cluster].advance;
    *total = (isnan(*total) ? 0 : *total) + advance;
    x += advance;
  }
  place_cells(self, from, to, backwards ? x : left, backwards ? -1 : 1);
  return x;
}

/* Shapes characters in the order that `order` lists them, and returns their width. */
static float shape_in_order(builder *self, uint32_t from, uint32_t to) {
  const FriBidiStrIndex *order = self->order;
  float x = 0;
  for (uint32_t start = from, end; start < to; start = end) {
    end = start + 1;
    while (end < to && abs(order[end] - order[end - 1]) == 1 &&
           same_run(self, order[start], order[end])) {
      end++;
    }
    uint32_t first = order[start] < order[end - 1] ? order[start] : order[end - 1];
    x = shape_run(self, first, first + end - start, x);
  }
  return x;
}

/* Whether it may stick out past the end of a wrapped line. */
static bool hangs(uint32_t code) {
  return code == ' ' || code == '\t' || code == IDEOGRAPHIC_SPACE;
}

/* Until every line is known, lines are aligned about x = 0. */
static void add_line(builder *self, uint32_t from, uint32_t to, bool last) {
  text_layout *layout = self->layout;
  uint32_t first_glyph = layout->glyph_count;
  if (!fribidi_reorder_line(0, self->types + from, to - from, 0, self->direction,
                            self->levels + from, NULL, self->order + from)) {
    return;
  }
  float width = shape_in_order(self, from, to);

  bool backwards = FRIBIDI_IS_RTL(self->direction);
  ll_text_cell *end = &self->characters[to].cell;
  end->line = layout->summary.line_count;
  end->leading = end->trailing = backwards ? 0 : width;

  float hanging = 0;
  for (uint32_t i = to; !last && i > from && hangs(self->codes[i - 1]); i--) {
    hanging += self->characters[i - 1].advance;
  }
  width -= hanging;

  float shift = -width * self->style->align - (backwards ? hanging : 0);
  for (uint32_t i = from; i <= to; i++) {
    self->characters[i].cell.leading += shift;
    self->characters[i].cell.trailing += shift;
  }
  for (uint32_t i = first_glyph; i < layout->glyph_count; i++) {
    layout->glyphs[i].x += shift;
  }
  layout->summary.width = fmaxf(layout->summary.width, width);
  layout->summary.line_count++;
  self->baseline += layout->summary.line_height;
}

/* Where the text from `from` stops fitting `room`, on a cell's edge. */
static uint32_t fitting_end(const builder *self, uint32_t from, uint32_t to, float room) {
  uint32_t end = from;
  while (end < to && (room -= self->characters[end].advance) >= -WIDTH_TOLERANCE) {
    end++;
  }
  while (end > from && self->characters[end].continues) {
    end--;
  }
  return end;
}

/* How wide a character would be in the font that has it. */
static float nominal_advance(const builder *self, uint32_t code) {
  const font_data *font = font_for(font_get(self->style->font), code);
  hb_codepoint_t glyph = 0;
  hb_font_get_nominal_glyph(font->shaper, code, &glyph);
  return hb_font_get_glyph_h_advance(font->shaper, glyph) * self->style->size /
         font->face->units_per_EM;
}

static void replace_character(builder *self, uint32_t i, uint32_t code) {
  self->codes[i] = code;
  self->characters[i].font = font_for(font_get(self->style->font), code);
}

/* Ends the line at the last break that fits, showing a soft hyphen there. A word that is wider than
   the line is cut between any two cells. */
static uint32_t break_line(builder *self, uint32_t from, uint32_t to) {
  uint32_t end = fitting_end(self, from, to, self->style->width);
  while (end < to && (end == from || hangs(self->codes[end]) || self->characters[end].continues)) {
    end++;
  }
  for (uint32_t i = end; end < to && i > from; i--) {
    if (self->breaks[i - 1] == LINEBREAK_NOBREAK || self->characters[i].continues) {
      continue;
    }
    if (self->codes[i - 1] != SOFT_HYPHEN) {
      return i;
    }
    if (fitting_end(self, from, i, self->style->width - nominal_advance(self, '-')) == i) {
      replace_character(self, i - 1, '-');
      return i;
    }
  }
  return end;
}

/* Cuts the text short if the first paragraph is too wide or not all there is; returns its end. */
static uint32_t elide(builder *self, uint32_t to) {
  float room = self->style->width > 0 ? self->style->width : INFINITY;
  if (to == self->count && fitting_end(self, 0, to, room) == to) {
    return to;
  }
  uint32_t cut = fitting_end(self, 0, to, room - nominal_advance(self, ELLIPSIS));
  cut -= cut == self->count;
  replace_character(self, cut, ELLIPSIS);
  self->levels[cut] = FRIBIDI_DIR_TO_LEVEL(self->direction);
  self->layout->summary.elided = true;
  self->count = cut + 1;
  return self->count;
}

/* Lays out the paragraph that starts at `from`, and returns where the next one starts. */
static uint32_t add_paragraph(builder *self, uint32_t from) {
  uint32_t to = from;
  for (; self->codes[to] != '\n'; to++) {
    self->order[to] = to;
  }
  self->order[to] = to;
  self->direction = FRIBIDI_PAR_ON;
  fribidi_get_bidi_types(self->codes + from, to - from, self->types + from);
  fribidi_get_bracket_types(self->codes + from, to - from, self->types + from,
                            self->brackets + from);
  if (!fribidi_get_par_embedding_levels_ex(self->types + from, self->brackets + from, to - from,
                                           &self->direction, self->levels + from)) {
    return to + 1;
  }

  if (from == 0) {
    self->layout->summary.right_to_left = FRIBIDI_IS_RTL(self->direction);
  }

  bool wraps = self->style->width > 0 && !self->style->elide;
  if (wraps || self->style->elide) {
    /* A first pass, only for the advances. */
    uint32_t kept = self->layout->glyph_count;
    shape_in_order(self, from, to);
    self->layout->glyph_count = kept;
  }
  if (self->style->elide) {
    to = elide(self, to);
  }
  do {
    uint32_t end = wraps ? break_line(self, from, to) : to;
    add_line(self, from, end, end == to);
    from = end;
  } while (from < to);
  return to + 1;
}

static void finish(builder *self) {
  ll_text_layout *summary = &self->layout->summary;
  const ll_text_style *style = self->style;
  float shift = (style->width > 0 ? style->width : summary->width) * style->align;
  for (uint32_t i = 0; i < self->layout->glyph_count; i++) {
    self->layout->glyphs[i].x += shift;
  }

  ll_text_cell *cells = allocate((size_t)self->count + 1, sizeof *cells);
  for (uint32_t i = 0; i <= self->count; i++) {
    const character *each = &self->characters[i];
    if (!each->continues || i == self->count) {
      cells[summary->cell_count] = each->cell;
      cells[summary->cell_count++].leading += shift;
    }
    cells[summary->cell_count - 1].trailing = each->cell.trailing + shift;
  }
  summary->cells = cells;
  summary->height = summary->line_count * summary->line_height;
}

void layout_build(text_layout *self, const char *text, size_t size, const ll_text_style *style) {
  FT_Face face = font_get(style->font)->face;
  float scale = style->size / face->units_per_EM;
  float spacing = style->line_spacing > 0 ? style->line_spacing : 1;
  float line_height = fmaxf(1, roundf(face->height * scale * spacing));
  self->summary.line_height = line_height;

  builder work = {.layout = self, .style = style, .buffer = hb_buffer_create()};
  work.baseline = roundf((line_height + (face->ascender + face->descender) * scale) / 2);
  decode(&work, text, size);
  for (uint32_t from = 0; from <= work.count;) {
    from = add_paragraph(&work, from);
  }
  finish(&work);

  hb_buffer_destroy(work.buffer);
  free(work.characters);
  free(work.codes);
  free(work.breaks);
  free(work.types);
  free(work.brackets);
  free(work.levels);
  free(work.order);
}

void layout_release(text_layout *self) {
  free(self->glyphs);
  free((void *)self->summary.cells);
  *self = (text_layout){0};
}
