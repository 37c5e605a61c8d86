/* What one run of the importer has to tell the program that started it. */
#pragma once

#include "import/base/json_text.h"

/* Says what had to be left out. Saying it twice is saying it once. */
void report_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Names a file, besides the source, that the result depends on, whether or not it exists. */
void report_input(const char *path);

/* Names a cooked image that the result uses. */
void report_image(const char *hash);

void report_write_warnings(json *out);

/* Prints the whole report, with `error` unless that is NULL. */
void report_print(FILE *stream, const char *error);

/* Forgets all that, before the next file. */
void report_clear(void);
