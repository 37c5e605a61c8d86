/* Reading source files, and the files that a model names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct source {
  unsigned char *bytes; /* followed by a zero; the caller frees them */
  size_t size;
} source;

/* Reads a whole file. Fails on an empty one, and on a Git LFS pointer. */
bool source_read(const char *path, source *out);

bool source_has_extension(const char *path, const char *extension);

/* The whole of the model, in the current folder, or of a file that it names; or NULL. That is found
   despite backslashes, another machine's folders or another letter case. The bytes have no byte
   order mark, and a zero after them. The caller frees them. */
unsigned char *source_read_named(const char *model, const char *written, size_t *size);

/* The name of the last file that it could not read, and why. */
const char *source_companion_problem(void);
