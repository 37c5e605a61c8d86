/* The options of the file being cooked. */
#include "import/base/options.h"

#include <stdlib.h>
#include <string.h>

static char *const *given;
static int given_count;

void options_set(char *const *options, int count) {
  given = options;
  given_count = count;
}

const char *option_text(const char *name, const char *usual) {
  size_t length = strlen(name);
  for (int index = 0; index < given_count; index++) {
    if (strncmp(given[index], name, length) == 0 && given[index][length] == '=') {
      return given[index] + length + 1;
    }
  }
  return usual;
}

float option_number(const char *name, float usual) {
  const char *text = option_text(name, NULL);
  return text ? strtof(text, NULL) : usual;
}

bool option_boolean(const char *name, bool usual) {
  const char *text = option_text(name, NULL);
  return text ? strcmp(text, "true") == 0 : usual;
}
