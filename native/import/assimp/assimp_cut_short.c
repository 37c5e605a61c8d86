/* Telling that a text model ends before it should. */
#include "import/assimp/conversion.h"

#include <stdlib.h>
#include <string.h>

/* A binary STL soon has a zero byte, which ends the text. */
static bool stl_is_cut_short(const source *file) {
  const char *text = (const char *)file->bytes;
  return strlen(text) == file->size && strstr(text, "facet") && !strstr(text, "endsolid");
}

/* Where the line after this one starts, with any kind of line end. NULL if there is none. */
static const char *next_line(const char *line) {
  line += strcspn(line, "\r\n");
  line += line[0] == '\r';
  line += line[0] == '\n';
  return line[0] ? line : NULL;
}

/* A text PLY has a line for each item of each element that its header counts. */
static bool ply_is_cut_short(const source *file) {
  const char *text = (const char *)file->bytes;
  const char *body = strstr(text, "end_header");
  const char *format = strstr(text, "format ascii");
  if (!body || !format || format > body) {
    return !body;
  }

  long missing = 0;
  for (const char *line = text; (line = next_line(line)) && line < body;) {
    bool counts = strncmp(line, "element ", strlen("element ")) == 0;
    const char *count = counts ? strchr(line + strlen("element "), ' ') : NULL;
    missing += count ? (int)strtol(count, NULL, 10) : 0;
  }
  for (const char *line = body; (line = next_line(line));) {
    missing--;
  }
  return missing > 0;
}

bool assimp_is_cut_short(const char *name, const source *file) {
  return (source_has_extension(name, "stl") && stl_is_cut_short(file)) ||
         (source_has_extension(name, "ply") && ply_is_cut_short(file));
}
