/* Makes names comparable that differ in letter case, or in accents as macOS stores them. */
#include "base/error.h"
#include "lluna.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdlib.h>
#include <string.h>

const char *ll_text_fold(const char *text) {
  static FcChar8 *folded;
  int left = (int)strlen(text);
  FcChar8 *composed = allocate((size_t)left + 1, FC_UTF8_MAX_LEN);
  int last_at = 0, size = 0;
  FcChar32 last = 0;

  for (const FcChar8 *next = (const FcChar8 *)text; left > 0;) {
    FcChar32 character;
    int length = FcUtf8ToUcs4(next, &character, left);
    if (length < 1) {
      character = *next;
      length = 1;
    }
    next += length;
    left -= length;

    hb_codepoint_t joined;
    bool joins =
        last && hb_unicode_compose(hb_unicode_funcs_get_default(), last, character, &joined);
    last = joins ? joined : character;
    last_at = joins ? last_at : size;
    size = last_at + FcUcs4ToUtf8(last, composed + last_at);
  }
  composed[size] = '\0';

  FcStrFree(folded);
  folded = FcStrDowncase(composed);
  free(composed);
  return folded ? (const char *)folded : "";
}
