/* What the rest of the text code reads of a font. */
#pragma once

#include "base/pool.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

typedef struct font_data {
  pool_item item;
  ll_font fallback;
  FT_Face face;
  hb_font_t
      *shaper; /* in the font's own units; it holds the file's bytes, which `face` reads too */
} font_data;

/* NULL, with the error set, if the handle is stale. */
font_data *font_get(ll_font font);

/* The first font down the chain of fallbacks that has the character, or else an installed one that
   has it, or else `first`. */
font_data *font_for(font_data *first, uint32_t character);
