/* Font files, opened for both FreeType and HarfBuzz. */
#include "text/font.h"

#include "base/error.h"
#include "cooked/file_jobs.h"
#include "platform/system_fonts.h"

#include <limits.h>

enum {
  UNUSABLE = -1
};

static pool fonts = POOL(font_data, "font", 1 << 10, ll_font_destroy);
static FT_Library freetype;

font_data *font_get(ll_font font) {
  return pool_get(&fonts, font);
}

/* Takes over the reference to `file`. */
static ll_font open_font(hb_blob_t *file, int index, ll_font fallback, const char *name) {
  unsigned size;
  const char *bytes = hb_blob_get_data(file, &size);
  hb_face_t *tables = hb_face_create(file, index);
  hb_blob_destroy(file);

  FT_Face face = NULL;
  font_data *self = NULL;
  if (!freetype && FT_Init_FreeType(&freetype)) {
    fail(LL_FAILED, "FreeType does not start");
  } else if (!hb_face_get_glyph_count(tables) ||
             FT_New_Memory_Face(freetype, (const FT_Byte *)bytes, size, index, &face) ||
             !FT_IS_SCALABLE(face)) {
    fail(LL_INVALID, "%s: this is not a whole TrueType or OpenType font with outlines", name);
  } else if (!fallback || font_get(fallback)) {
    /* A fallback is older than its font, so a chain never loops. */
    self = pool_add(&fonts);
  }

  if (self) {
    self->fallback = fallback;
    self->face = face;
    self->shaper = hb_font_create(tables);
  } else {
    FT_Done_Face(face);
  }
  hb_face_destroy(tables);
  return self ? self->item.handle : 0;
}

static ll_font font_map(const char *path, int index, ll_font fallback) {
  hb_blob_t *file = hb_blob_create_from_file(path);
  if (file == hb_blob_get_empty()) {
    fail(LL_FAILED, "%s: cannot be read", path);
    return 0;
  }
  return open_font(file, index, fallback, path);
}

ll_font ll_font_load(const char *path, ll_font fallback) {
  return ll_bundle_kind(path) ? ll_font_commit(path, ll_file_read(path), fallback)
                              : font_map(path, 0, fallback);
}

ll_font ll_font_commit(const char *name, ll_job job, ll_font fallback) {
  size_t size = 0;
  char *bytes = file_job_take(job, &size);
  if (!bytes) {
    return 0;
  }
  unsigned length = size <= INT_MAX ? size : 0;
  return open_font(hb_blob_create(bytes, length, HB_MEMORY_MODE_WRITABLE, bytes, free), 0, fallback,
                   name);
}

void ll_font_destroy(ll_font font) {
  font_data *self = pool_find(&fonts, font);
  if (self) {
    FT_Done_Face(self->face);
    hb_font_destroy(self->shaper);
    pool_remove(&fonts, self);
  }
}

static ll_font open_installed(int number) {
  int index;
  const char *path = system_font_file(number, &index);
  uint32_t owner = owner_switch(0);
  ll_font opened = path ? font_map(path, index, 0) : 0;
  owner_switch(owner);
  return opened ? opened : UNUSABLE;
}

/* An installed font that has the character, or 0. It stays open for the life of the process. */
static ll_font system_font(uint32_t character) {
  static ll_font *opened; /* for each of them: 0 until it is first needed */
  int count = system_font_count();
  opened = opened ? opened : allocate(count, sizeof *opened);
  for (int number = 0; number < count; number++) {
    if (opened[number] != UNUSABLE && system_font_has(number, character)) {
      opened[number] = opened[number] ? opened[number] : open_installed(number);
      if (opened[number] != UNUSABLE) {
        return opened[number];
      }
    }
  }
  return 0;
}

/* Line ends, joiners and their like show nothing, so no font is worth finding for them. */
static bool is_visible(uint32_t character) {
  enum {
    FIRST_SELECTOR = 0xFE00,
    LAST_SELECTOR = 0xFE0F
  };
  hb_unicode_general_category_t category =
      hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
  return category != HB_UNICODE_GENERAL_CATEGORY_CONTROL &&
         category != HB_UNICODE_GENERAL_CATEGORY_FORMAT &&
         (character < FIRST_SELECTOR || character > LAST_SELECTOR);
}

font_data *font_for(font_data *first, uint32_t character) {
  for (font_data *each = first; each; each = pool_find(&fonts, each->fallback)) {
    hb_codepoint_t glyph;
    if (hb_font_get_nominal_glyph(each->shaper, character, &glyph)) {
      return each;
    }
  }
  font_data *installed = is_visible(character) ? pool_find(&fonts, system_font(character)) : NULL;
  return installed ? installed : first;
}
