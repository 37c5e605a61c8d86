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

/* How Assimp opens the model `name`, in the current folder, and the files beside it. They are
   found despite backslashes, another machine's folders or another letter case. */
struct aiFileIO *source_file_system(const char *name);
/* Has that file system give these bytes, which it keeps, in place of the model's own. */
void source_replace_model(source contents);

/* Why a file that the model names could not be read, or NULL if all could. */
const char *source_companion_problem(void);

/* The whole of the model, or of a file that it names, as Assimp would be given it; or NULL. */
unsigned char *source_read_named(const char *model, const char *path, size_t *size);

/* Forgets the replacement and the problem, before the next file. */
void source_forget_model(void);
