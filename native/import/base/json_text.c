/* Writing JSON into memory. */
#include "import/base/json_text.h"

#include "platform/files.h"

#include <math.h>
#include <stdlib.h>

void json_start(json *self) {
  *self = (json){0};
  self->stream = file_write_memory(&self->text, &self->size);
  if (!self->stream) {
    abort();
  }
}

void json_finish(json *self) {
  fclose(self->stream);
}

static void begin_value(json *self, const char *key) {
  if (self->needs_comma) {
    fputc(',', self->stream);
  }
  if (key) {
    fprintf(self->stream, "\"%s\":", key);
  }
  self->needs_comma = true;
}

void json_open(json *self, const char *key, char bracket) {
  begin_value(self, key);
  fputc(bracket, self->stream);
  self->needs_comma = false;
}

void json_close(json *self, char bracket) {
  fputc(bracket, self->stream);
  self->needs_comma = true;
}

void json_string(json *self, const char *key, const char *text) {
  begin_value(self, key);
  fputc('"', self->stream);
  for (const unsigned char *next = (const unsigned char *)text; *next; next++) {
    fprintf(self->stream, *next < ' ' || *next == '"' || *next == '\\' ? "\\u%04x" : "%c", *next);
  }
  fputc('"', self->stream);
}

void json_number(json *self, const char *key, double number) {
  begin_value(self, key);
  fprintf(self->stream, "%.8g", isfinite(number) ? number : 0);
}

void json_numbers(json *self, const char *key, const float *numbers, int count) {
  json_open(self, key, '[');
  for (int index = 0; index < count; index++) {
    json_number(self, NULL, numbers[index]);
  }
  json_close(self, ']');
}

void json_verbatim(json *self, const char *key, const char *text) {
  begin_value(self, key);
  fputs(text, self->stream);
}

void json_boolean(json *self, const char *key, bool value) {
  begin_value(self, key);
  fputs(value ? "true" : "false", self->stream);
}
