/* What one run of the importer has to tell the program that started it. */
#include "import/base/report.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct text_set {
  char **texts;
  size_t count;
} text_set;

static text_set warnings;
static text_set inputs;
static text_set images;

static void add(text_set *set, const char *text) {
  for (size_t index = 0; index < set->count; index++) {
    if (strcmp(set->texts[index], text) == 0) {
      return;
    }
  }
  set->texts = reallocate(set->texts, set->count + 1, sizeof(char *));
  set->texts[set->count++] = duplicate(text, strlen(text) + 1, 1);
}

static void write_set(json *out, const char *key, const text_set *set) {
  json_open(out, key, '[');
  for (size_t index = 0; index < set->count; index++) {
    json_string(out, NULL, set->texts[index]);
  }
  json_close(out, ']');
}

void report_warning(const char *format, ...) {
  char message[2048];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  add(&warnings, message);
}

void report_input(const char *path) {
  add(&inputs, path);
}

void report_image(const char *hash) {
  add(&images, hash);
}

void report_write_warnings(json *out) {
  write_set(out, "warnings", &warnings);
}

void report_print(FILE *stream, const char *error) {
  json out;
  json_start(&out);
  json_open(&out, NULL, '{');
  if (error) {
    json_string(&out, "error", error);
  }
  write_set(&out, "inputs", &inputs);
  write_set(&out, "images", &images);
  report_write_warnings(&out);
  json_close(&out, '}');
  json_finish(&out);

  fprintf(stream, "%s\n", out.text);
  free(out.text);
}

static void clear(text_set *set) {
  for (size_t index = 0; index < set->count; index++) {
    free(set->texts[index]);
  }
  free((void *)set->texts);
  *set = (text_set){0};
}

void report_clear(void) {
  clear(&warnings);
  clear(&inputs);
  clear(&images);
}
