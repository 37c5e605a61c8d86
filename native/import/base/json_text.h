/* Writing JSON into memory. Commas are put in as needed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct json {
  FILE *stream;
  char *text; /* complete after json_finish; the caller frees it */
  size_t size;
  bool needs_comma;
} json;

void json_start(json *self);
void json_finish(json *self);

/* In each call `key` is the member's name, or NULL inside an array. */
void json_open(json *self, const char *key, char bracket);
void json_close(json *self, char bracket);
void json_string(json *self, const char *key, const char *text);
void json_number(json *self, const char *key, double number);
void json_numbers(json *self, const char *key, const float *numbers, int count);
/* `text` is JSON already. */
void json_verbatim(json *self, const char *key, const char *text);
void json_boolean(json *self, const char *key, bool value);
