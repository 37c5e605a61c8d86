/* One growing texture that holds every glyph drawn so far, shared by all Lua states. */
#pragma once

#include "text/font.h"

enum {
  ATLAS_PHASES = 4, /* positions within a pixel at which a glyph is rasterized */
  ATLAS_GAP = 1     /* clear pixels around each glyph */
};

typedef struct glyph_key {
  ll_font font;
  uint32_t index, phase;
  float size, outline;
} glyph_key;

typedef struct glyph_image {
  int32_t x, y, width, height; /* in the atlas; growing does not move it */
  int32_t left, top;           /* from the glyph's origin, y down */
} glyph_image;

/* Finds or rasterizes a glyph; one that cannot be drawn has no size. False if the atlas is full:
   draw what refers to it, then clear it. */
bool atlas_find(const glyph_key *key, glyph_image *image);
void atlas_clear(void);
ll_texture atlas_texture(void);
