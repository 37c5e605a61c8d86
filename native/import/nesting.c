/* The limits on how deep a model may nest. */
#include "import/nesting.h"

#include "base/error.h"
#include "import/report.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  MAX_NODE_DEPTH = 256,
  MAX_JSON_DEPTH = 1000,
  USED_JSON_DEPTH = 12,
  GLB_JSON_SIZE_OFFSET = 12,
  GLB_JSON_OFFSET = 20,
  HANDLER_STACK_SIZE = 1 << 16,
  OVERFLOW_REACH = 1 << 20, /* how far from the stack's end the access that overflows it may be */
};

/* Made ready beforehand, because the stack may run out inside malloc. */
static struct {
  uintptr_t stack_end;
  int descriptor;
  char *report;
  size_t size;
} overflow;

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

/* After any other fault it returns, to meet the fault again with no handler. */
static void on_fault(int number, siginfo_t *info, void *context) {
  (void)number;
  (void)context;
  uintptr_t address = (uintptr_t)info->si_addr;
  if (address > overflow.stack_end - OVERFLOW_REACH &&
      address < overflow.stack_end + OVERFLOW_REACH &&
      write(overflow.descriptor, overflow.report, overflow.size) > 0) {
    _exit(EXIT_FAILURE);
  }
}

void nesting_report_overflow(FILE *report) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) {
    return;
  }
  void *stack_end;
  size_t stack_size;
  pthread_attr_getstack(&attributes, &stack_end, &stack_size);
  pthread_attr_destroy(&attributes);
  overflow.stack_end = (uintptr_t)stack_end;
  overflow.descriptor = fileno(report);

  FILE *text = open_memstream(&overflow.report, &overflow.size);
  fail_node_depth();
  report_print(text, ll_last_error());
  fclose(text);

  static char handler_stack[HANDLER_STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
  struct sigaction action = {.sa_sigaction = on_fault,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  sigaction(SIGSEGV, &action, NULL);
}
