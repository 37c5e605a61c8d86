/* Reading source files, and the files that a model names. */
#include "import/base/source.h"

#include "base/error.h"
#include "import/base/report.h"
#include "platform/files.h"

#include <SDL_stdinc.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char LFS_HEADER[] = "version https://git-lfs";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static char companion_problem[PATH_MAX + 256];

static bool starts_with(const void *bytes, size_t size, const char *prefix) {
  return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* Of the formats that are text, only Collada may be UTF-16. A binary STL can start with any bytes,
   so a text one is known by its first word. */
static bool is_utf16_text(const char *path, const char *start, size_t count) {
  static const char little[] = "\xff\xfes\0o\0l\0i\0d", big[] = "\xfe\xff\0s\0o\0l\0i\0d";
  if (source_has_extension(path, "stl")) {
    return count >= sizeof little &&
           (memcmp(start, little, sizeof little) == 0 || memcmp(start, big, sizeof little) == 0);
  }
  static const char *const texts[] = {"gltf", "obj", "mtl", "ply", "fbx"};
  for (size_t index = 0; index < sizeof texts / sizeof *texts; index++) {
    if (source_has_extension(path, texts[index])) {
      return starts_with(start, count, "\xff\xfe") || starts_with(start, count, "\xfe\xff");
    }
  }
  return false;
}

/* Why a file that starts with these bytes cannot be used, or NULL. */
static const char *problem_of(const char *path, const char *start, size_t count) {
  if (count == 0) {
    return "the file is empty";
  }
  if (starts_with(start, count, LFS_HEADER)) {
    return "this is a Git LFS pointer, not the file itself; run `git lfs pull`";
  }
  return is_utf16_text(path, start, count) ? "this is not UTF-8 text; save the file as UTF-8"
                                           : NULL;
}

/* Opens a file that has real contents. */
static FILE *open_checked(const char *path, size_t *size) {
  FILE *file = file_open_regular(path, size);
  if (!file) {
    fail(LL_FAILED, "%s", errno == ENOENT ? "there is no such file" : strerror(errno));
    return NULL;
  }

  char start[sizeof LFS_HEADER];
  size_t count = fread(start, 1, sizeof start, file);
  const char *problem = problem_of(path, start, count);
  if (problem) {
    fail(LL_FAILED, "%s", problem);
    fclose(file);
    return NULL;
  }

  rewind(file);
  return file;
}

bool source_read(const char *path, source *out) {
  size_t size;
  FILE *file = open_checked(path, &size);
  if (!file) {
    return false;
  }
  out->bytes = allocate(size + 1, 1);
  out->size = fread(out->bytes, 1, size, file);
  fclose(file);
  return true;
}

bool source_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && SDL_strcasecmp(dot + 1, extension) == 0;
}

/* Respells each part of a relative path as its folder has it. Returns whether the file exists. */
static bool match_case(char *path) {
  for (char *part = path; *part;) {
    size_t length = strcspn(part, "/");
    char folder[PATH_MAX + 2];
    snprintf(folder, sizeof folder, "./%.*s", (int)(part - path), path);
    folder_match_case(folder, part, length);
    part += length + (part[length] == '/');
  }
  return file_exists(path);
}

/* glTF names its buffers by URI, so "my%20ship.bin" is "my ship.bin". */
static void decode_escapes(char *path) {
  for (char *next = path; (next = strchr(next, '%')); next++) {
    if (isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2])) {
      *next = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
      memmove(next + 1, next + 3, strlen(next + 3) + 1);
    }
  }
}

/* Finds a file that the model names: where it says, or else beside the model. */
static const char *locate(const char *written, char path[PATH_MAX]) {
  snprintf(path, PATH_MAX, "%s", written);
  for (char *slash = path; (slash = strchr(slash, '\\'));) {
    *slash = '/';
  }
  if (!file_exists(path)) {
    decode_escapes(path);
  }
  if (file_exists(path) || (path[0] != '/' && match_case(path))) {
    return path;
  }

  char *name = strrchr(path, '/');
  if (name) {
    report_input(path);
    match_case(name + 1);
  }
  return name ? name + 1 : path;
}

unsigned char *source_read_named(const char *model, const char *written, size_t *size) {
  char buffer[PATH_MAX];
  const char *path = strcmp(written, model) == 0 ? written : locate(written, buffer);
  if (strcmp(path + (strncmp(path, "./", 2) == 0 ? 2 : 0), model) != 0) {
    report_input(path);
  }

  source file;
  if (!source_read(path, &file)) {
    const char *slash = strrchr(path, '/');
    snprintf(companion_problem, sizeof companion_problem, "%s: %s", slash ? slash + 1 : path,
             ll_last_error());
    return NULL;
  }

  bool has_mark = starts_with(file.bytes, file.size, BYTE_ORDER_MARK);
  size_t mark = has_mark && !source_has_extension(path, "bin") ? strlen(BYTE_ORDER_MARK) : 0;
  *size = file.size - mark;
  return memmove(file.bytes, file.bytes + mark, *size + 1);
}

const char *source_companion_problem(void) {
  return companion_problem;
}
