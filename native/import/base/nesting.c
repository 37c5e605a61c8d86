/* The limit on how deep a model may nest. */
#include "import/base/nesting.h"

#include "base/error.h"
#include "import/base/report.h"
#include "platform/crash.h"
#include "platform/files.h"

#include <stdlib.h>

enum {
  MAX_NODE_DEPTH = 256,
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
