/* The limits on how deep a model may nest. */
#include "import/nesting.h"

#include "base/error.h"
#include "import/report.h"
#include "platform/crash.h"
#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

enum {
  MAX_NODE_DEPTH = 256,
  MAX_JSON_DEPTH = 1000,
  USED_JSON_DEPTH = 12,
  GLB_JSON_SIZE_OFFSET = 12,
  GLB_JSON_OFFSET = 20,
};

static void fail_node_depth(void) {
  fail(LL_FAILED, "its nodes are nested more than %d deep", MAX_NODE_DEPTH);
}

bool nesting_check_node(uint32_t depth) {
  if (depth > MAX_NODE_DEPTH) {
    fail_node_depth();
  }
  return depth <= MAX_NODE_DEPTH;
}

bool nesting_check_gltf(source *file, bool *trimmed) {
  size_t at = 0;
  size_t end = file->size;
  if (end >= GLB_JSON_OFFSET && memcmp(file->bytes, "glTF", strlen("glTF")) == 0) {
    uint32_t size;
    memcpy(&size, file->bytes + GLB_JSON_SIZE_OFFSET, sizeof size);
    at = GLB_JSON_OFFSET;
    end = size < end - at ? at + size : end;
  }

  long depth = 0;
  for (bool quoted = false, escaped = false; at < end && depth <= MAX_JSON_DEPTH; at++) {
    unsigned char byte = file->bytes[at];
    quoted ^= byte == '"' && !escaped;
    escaped = quoted && byte == '\\' && !escaped;
    depth -= !quoted && (byte == ']' || byte == '}');
    if (depth > USED_JSON_DEPTH) {
      file->bytes[at] = ' ';
      *trimmed = true;
    }
    depth += !quoted && (byte == '[' || byte == '{');
  }
  if (depth > MAX_JSON_DEPTH) {
    fail(LL_FAILED, "its JSON is nested more than %d deep", MAX_JSON_DEPTH);
  }
  return depth <= MAX_JSON_DEPTH;
}

void nesting_report_overflow(FILE *report) {
  char *bytes = NULL;
  size_t size = 0;
  FILE *text = checked_memory(file_write_memory(&bytes, &size));
  fail_node_depth();
  report_print(text, ll_last_error());
  fclose(text);
  crash_report_overflow(report, bytes, size);
  free(bytes);
}
