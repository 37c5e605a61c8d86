/* Remembers recent layouts, and answers questions about carets in them. */
#include "base/error.h"
#include "text/layout.h"

#include <math.h>
#include <xxhash.h>

enum {
  CACHE_SLOTS = 4096,
  MAX_TEXT_BYTES = 1 << 24
};

static struct {
  uint64_t key;
  text_layout layout;
} cache[CACHE_SLOTS];

const ll_text_layout *ll_text_lay_out(const char *text, size_t size, const ll_text_style *style) {
  if (!font_get(style->font)) {
    return NULL;
  }
  if (!(style->size >= 1 && style->size <= LL_TEXT_MAX_SIZE)) {
    fail(LL_INVALID, "text is 1 to %d pixels high, not %g", LL_TEXT_MAX_SIZE, style->size);
    return NULL;
  }
  if (!isfinite(style->letter_spacing + style->line_spacing + style->width + style->align)) {
    fail(LL_INVALID, "text spacing, width and alignment must be finite");
    return NULL;
  }
  if (size > MAX_TEXT_BYTES) {
    fail(LL_INVALID, "cannot lay out more than %d bytes of text", MAX_TEXT_BYTES);
    return NULL;
  }

  uint64_t seed = XXH3_64bits(style, offsetof(ll_text_style, elide) + sizeof style->elide);
  uint64_t key = XXH3_64bits_withSeed(text, size, seed);
  text_layout *layout = &cache[key % CACHE_SLOTS].layout;
  if (cache[key % CACHE_SLOTS].key != key) {
    cache[key % CACHE_SLOTS].key = key;
    layout_release(layout);
    layout_build(layout, text, size, style);
  }
  return &layout->summary;
}

uint32_t ll_text_cell_at(const ll_text_layout *layout, uint32_t offset) {
  uint32_t index = layout->cell_count - 1;
  while (index > 0 && layout->cells[index].offset > offset) {
    index--;
  }
  return index;
}

uint32_t ll_text_hit(const ll_text_layout *layout, float x, float y) {
  uint32_t line = fminf(fmaxf(y / layout->line_height, 0), layout->line_count - 1);
  uint32_t offset = 0;
  float nearest = INFINITY;
  for (uint32_t i = 0; i < layout->cell_count; i++) {
    const ll_text_cell *cell = &layout->cells[i];
    if (cell->line == line && fabsf(cell->leading - x) < nearest) {
      nearest = fabsf(cell->leading - x);
      offset = cell->offset;
    }
  }
  return offset;
}
