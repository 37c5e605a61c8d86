/* Rasterizes glyphs and packs them on shelves. */
#include "text/atlas.h"

#include "base/error.h"

#include FT_GLYPH_H
#include FT_STROKER_H
#include <xxhash.h>

enum {
  FIRST_SIDE = 512,
  LAST_SIDE = 4096,
  TABLE_SLOTS = 1 << 15,
  FIXED_ONE = 64 /* a pixel, in FreeType's 26.6 numbers */
};

typedef struct entry {
  uint64_t hash; /* 0 while free */
  glyph_image image;
} entry;

static struct {
  ll_texture texture;
  int32_t side, shelf_x, shelf_y, shelf_height;
  uint32_t count;
  entry table[TABLE_SLOTS];
} atlas;

static ll_texture_desc describe(int32_t side) {
  return (ll_texture_desc){
      .width = side, .height = side, .format = LL_FORMAT_ALPHA, .filter = LL_FILTER_LINEAR};
}

ll_texture atlas_texture(void) {
  if (!atlas.texture) {
    uint32_t owner = owner_switch(0);
    ll_texture_desc desc = describe(atlas.side = FIRST_SIDE);
    atlas.texture = ll_texture_create(&desc);
    owner_switch(owner);
  }
  return atlas.texture;
}

void atlas_clear(void) {
  memset(atlas.table, 0, sizeof atlas.table);
  atlas.count = atlas.shelf_x = atlas.shelf_y = atlas.shelf_height = 0;
  ll_texture_desc desc = describe(atlas.side);
  ll_texture_set(atlas.texture, &desc);
}

static void grow(void) {
  int32_t side = atlas.side;
  void *pixels = duplicate(ll_texture_get(atlas.texture)->pixels, side, side);
  ll_texture_desc desc = describe(atlas.side *= 2);
  ll_texture_set(atlas.texture, &desc);
  ll_texture_write(atlas.texture, 0, 0, side, side, pixels);
  free(pixels);
}

static bool reserve(glyph_image *image) {
  int32_t width = image->width + 2 * ATLAS_GAP;
  int32_t height = image->height + 2 * ATLAS_GAP;
  if (atlas.shelf_x + width > atlas.side) {
    atlas.shelf_y += atlas.shelf_height;
    atlas.shelf_x = atlas.shelf_height = 0;
  }
  while (atlas.shelf_y + height > atlas.side || width > atlas.side) {
    if (atlas.side == LAST_SIDE) {
      return false;
    }
    grow();
  }
  image->x = atlas.shelf_x + ATLAS_GAP;
  image->y = atlas.shelf_y + ATLAS_GAP;
  atlas.shelf_x += width;
  atlas.shelf_height = height > atlas.shelf_height ? height : atlas.shelf_height;
  return true;
}

/* Light hinting snaps only vertically, so that glyphs are crisp and keep their spacing. */
static FT_BitmapGlyph rasterize(const glyph_key *key) {
  const font_data *font = font_get(key->font);
  FT_Glyph glyph;
  if (!font || FT_Set_Char_Size(font->face, 0, key->size * FIXED_ONE, 0, 0) ||
      FT_Load_Glyph(font->face, key->index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) ||
      FT_Get_Glyph(font->face->glyph, &glyph)) {
    return NULL;
  }

  FT_Stroker stroker;
  if (key->outline > 0 && !FT_Stroker_New(glyph->library, &stroker)) {
    FT_Stroker_Set(stroker, key->outline * FIXED_ONE, FT_STROKER_LINECAP_ROUND,
                   FT_STROKER_LINEJOIN_ROUND, 0);
    FT_Glyph_StrokeBorder(&glyph, stroker, false, true);
    FT_Stroker_Done(stroker);
  }

  FT_Vector origin = {key->phase * FIXED_ONE / ATLAS_PHASES, 0};
  if (FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, &origin, true)) {
    FT_Done_Glyph(glyph);
    return NULL;
  }
  return (FT_BitmapGlyph)glyph;
}

static bool add(const glyph_key *key, glyph_image *image) {
  *image = (glyph_image){0};
  FT_BitmapGlyph glyph = rasterize(key);
  bool fits = true;
  if (glyph && glyph->bitmap.width <= LAST_SIDE - 2 * ATLAS_GAP &&
      glyph->bitmap.rows <= LAST_SIDE - 2 * ATLAS_GAP) {
    const FT_Bitmap *bitmap = &glyph->bitmap;
    *image = (glyph_image){0, 0, bitmap->width, bitmap->rows, glyph->left, -glyph->top};
    fits = reserve(image);
    for (int32_t row = 0; fits && image->width && row < image->height; row++) {
      ll_texture_write(atlas.texture, image->x, image->y + row, image->width, 1,
                       bitmap->buffer + row * bitmap->pitch);
    }
  }
  FT_Done_Glyph((FT_Glyph)glyph);
  return fits;
}

bool atlas_find(const glyph_key *key, glyph_image *image) {
  uint64_t hash = XXH3_64bits(key, sizeof *key);
  uint32_t slot = hash % TABLE_SLOTS;
  while (atlas.table[slot].hash && atlas.table[slot].hash != hash) {
    slot = (slot + 1) % TABLE_SLOTS;
  }

  entry *found = &atlas.table[slot];
  if (!found->hash) {
    if (!atlas_texture() || atlas.count >= TABLE_SLOTS / 2 || !add(key, &found->image)) {
      return false;
    }
    found->hash = hash;
    atlas.count++;
  }
  *image = found->image;
  return true;
}
