/* Turning text into positioned glyphs. */
#pragma once

#include "text/font.h"

typedef struct placed_glyph {
  ll_font font;
  uint32_t index;
  float x, y; /* its origin, on the baseline */
} placed_glyph;

typedef struct text_layout {
  ll_text_layout summary; /* first, so that a pointer to it is a pointer to the whole */
  placed_glyph *glyphs;
  uint32_t glyph_count, glyph_capacity;
} text_layout;

/* Fills in a zeroed layout. The style must be valid. */
void layout_build(text_layout *self, const char *text, size_t size, const ll_text_style *style);
void layout_release(text_layout *self);
