/* Font files, opened for both FreeType and HarfBuzz. */
#include "text/font.h"

#include "base/error.h"
#include "platform/system.h"

static pool fonts = POOL(font_data, "font", 1 << 10, ll_font_destroy);
static FT_Library freetype;

font_data *font_get(ll_font font) {
  return pool_get(&fonts, font);
}

font_data *font_for(font_data *first, uint32_t character) {
  for (font_data *each = first; each; each = pool_find(&fonts, each->fallback)) {
    hb_codepoint_t glyph;
    if (hb_font_get_nominal_glyph(each->shaper, character, &glyph)) {
      return each;
    }
  }
  return first;
}

ll_font ll_font_load(const char *path, ll_font fallback) {
  if (!freetype && FT_Init_FreeType(&freetype)) {
    fail(LL_FAILED, "FreeType does not start");
    return 0;
  }
  /* A fallback is older than its font, so a chain never loops. */
  if (fallback && !font_get(fallback)) {
    return 0;
  }
  size_t size;
  char *file = system_read_file(path, &size);
  if (!file) {
    return 0;
  }

  FT_Face face = NULL;
  font_data *self = NULL;
  if (FT_New_Memory_Face(freetype, (FT_Byte *)file, size, 0, &face) || !FT_IS_SCALABLE(face)) {
    fail(LL_INVALID, "%s: not a scalable font", path);
  } else {
    self = pool_add(&fonts);
  }
  if (!self) {
    FT_Done_Face(face);
    system_free_file(file);
    return 0;
  }

  hb_blob_t *blob = hb_blob_create(file, size, HB_MEMORY_MODE_READONLY, NULL, NULL);
  hb_face_t *tables = hb_face_create(blob, 0);
  self->shaper = hb_font_create(tables);
  hb_face_destroy(tables);
  hb_blob_destroy(blob);

  self->fallback = fallback;
  self->file = file;
  self->face = face;
  return self->item.handle;
}

void ll_font_destroy(ll_font font) {
  font_data *self = pool_find(&fonts, font);
  if (self) {
    hb_font_destroy(self->shaper);
    FT_Done_Face(self->face);
    system_free_file(self->file);
    pool_remove(&fonts, self);
  }
}
