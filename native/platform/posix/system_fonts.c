/* Asks fontconfig which installed font has a character. */
#include "platform/system_fonts.h"

#include <fontconfig/fontconfig.h>

static struct {
  bool listed;
  FcFontSet *fonts; /* the best for the user's language first */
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
  FcPatternDestroy(pattern);
  FcConfigDestroy(config);
}

int system_font_count(void) {
  if (!installed.listed) {
    list_fonts();
  }
  return installed.fonts ? installed.fonts->nfont : 0;
}

bool system_font_has(int number, uint32_t character) {
  const FcPattern *font = installed.fonts->fonts[number];
  FcCharSet *characters;
  return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
         FcCharSetHasChar(characters, character);
}

const char *system_font_file(int number, int *index) {
  const FcPattern *font = installed.fonts->fonts[number];
  FcChar8 *path;
  FcBool colored = FcFalse;
  *index = 0;
  FcPatternGetInteger(font, FC_INDEX, 0, index);
  FcPatternGetBool(font, FC_COLOR, 0, &colored);
  bool usable = !colored && FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch;
  return usable ? (const char *)path : NULL;
}
