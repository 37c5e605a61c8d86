/* Asks fontconfig which installed font has a character. */
#include "text/system_fonts.h"

#include "base/error.h"
#include "text/font.h"

#include <fontconfig/fontconfig.h>

enum {
  UNUSABLE = -1
};

static struct {
  bool listed;
  FcFontSet *fonts; /* the best for the user's language first */
  ll_font *opened;  /* for each of them: 0 until it is first needed */
} installed;

static void list_fonts(void) {
  installed.listed = true;
  FcConfig *config = FcInitLoadConfigAndFonts();
  if (!config) {
    return;
  }
  FcPattern *pattern = FcNameParse((const FcChar8 *)"sans-serif");
  if (pattern && FcConfigSubstitute(config, pattern, FcMatchPattern)) {
    FcDefaultSubstitute(pattern);
    FcResult result;
    installed.fonts = FcFontSort(config, pattern, FcFalse, NULL, &result);
  }
  if (installed.fonts) {
    installed.opened = allocate((size_t)installed.fonts->nfont + 1, sizeof *installed.opened);
  }
  FcPatternDestroy(pattern);
  FcConfigDestroy(config);
}

static ll_font open_installed(const FcPattern *font) {
  FcChar8 *path;
  int index = 0;
  FcBool colored = FcFalse;
  FcPatternGetInteger(font, FC_INDEX, 0, &index);
  FcPatternGetBool(font, FC_COLOR, 0, &colored);
  if (colored || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) {
    return UNUSABLE;
  }

  uint32_t owner = owner_switch(0);
  ll_font opened = font_map((const char *)path, index, 0);
  owner_switch(owner);
  return opened ? opened : UNUSABLE;
}

ll_font system_font(uint32_t character) {
  if (!installed.listed) {
    list_fonts();
  }
  for (int i = 0; installed.fonts && i < installed.fonts->nfont; i++) {
    const FcPattern *font = installed.fonts->fonts[i];
    FcCharSet *characters;
    if (installed.opened[i] == UNUSABLE ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character)) {
      continue;
    }
    if (!installed.opened[i]) {
      installed.opened[i] = open_installed(font);
    }
    if (installed.opened[i] != UNUSABLE) {
      return installed.opened[i];
    }
  }
  return 0;
}
