/* The records of a text FBX file: `Name: value, value { records }`. */
#include "import/base/scene.h"
#include "import/fbx/records.h"

#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

static const char SPACES[] = " \t\r\n";
static const char WORD_ENDS[] = " \t\r\n,:;{}\"";

/* Past spaces, commas and comments. */
static char *skip(const char *at) {
  for (at += strspn(at, SPACES); *at == ',' || *at == ';'; at += strspn(at, SPACES)) {
    at += *at == ',' ? 1 : strcspn(at, "\r\n");
  }
  return (char *)at;
}

static bool is_name(const char *at) {
  at += strcspn(at, WORD_ENDS);
  return at[strspn(at, " \t")] == ':';
}

/* Each of these returns where what it read ends, or NULL if that makes no sense. */

/* `*3 { a: 1,2,3 }` */
static char *read_array(char *at, fbx_value *value) {
  value->item_type = 'a';
  value->item_count = strtoul(at + 1, &at, 10);
  char *end = strchr(at, '}');
  const char *colon = end ? memchr(at, ':', end - at) : NULL;
  value->bytes = colon ? colon + 1 : end;
  value->size = colon ? end - value->bytes : 0;
  return end ? end + 1 : NULL;
}

static char *read_value(char *at, fbx_value *value) {
  if (*at == '*') {
    return read_array(at, value);
  }
  if (*at == '"') {
    char *end = strchr(at + 1, '"');
    value->text = end ? scene_copy(at + 1, end - at - 1) : NULL;
    return end ? end + 1 : NULL;
  }

  char *end;
  size_t length = strcspn(at, WORD_ENDS);
  value->integer = (int64_t)strtoull(at, NULL, 10);
  value->number = strtod(at, &end);
  value->text = end == at ? scene_copy(at, length) : NULL;
  return at + length;
}

static char *read_children(char *at, fbx_record *parent, int depth);

static char *read_record(char *at, fbx_record *record, int depth) {
  if (!is_name(at) || depth > FBX_MAX_DEPTH) {
    return NULL;
  }
  *record = (fbx_record){.name = scene_copy(at, strcspn(at, WORD_ENDS)), .name_in_file = at};

  fbx_value *values = NULL;
  at = strchr(at, ':') + 1;
  while (at && !strchr("{}", *(at = skip(at))) && !is_name(at)) {
    fbx_value value = {0};
    at = read_value(at, &value);
    arrput(values, value);
  }
  record->value_count = arrlenu(values);
  record->values = scene_copy(values, arrlenu(values) * sizeof *values);
  arrfree(values);

  if (!at || *at != '{') {
    return at;
  }
  at = read_children(at + 1, record, depth + 1);
  return at && *at == '}' ? at + 1 : NULL;
}

static char *read_children(char *at, fbx_record *parent, int depth) {
  fbx_record *children = NULL;
  while (at && !strchr("}", *(at = skip(at)))) {
    fbx_record child = {0};
    at = read_record(at, &child, depth);
    arrput(children, child);
  }
  parent->child_count = arrlenu(children);
  parent->children = scene_copy(children, arrlenu(children) * sizeof *children);
  arrfree(children);
  return at;
}

bool fbx_parse_text(const source *file, fbx_record *root) {
  const char *end = read_children((char *)file->bytes, root, 0);
  return end && *end == '\0';
}

bool fbx_decode_text(const fbx_value *array, double *items) {
  const char *at = skip(array->bytes);
  uint32_t count = 0;
  for (; count < array->item_count && at < array->bytes + array->size; count++) {
    items[count] = strtod(at, NULL);
    at = skip(at + strcspn(at, WORD_ENDS));
  }
  return count == array->item_count;
}
