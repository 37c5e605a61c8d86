/* The state of each thread's OpenGL context. */
#include "gpu/context.h"

#include "platform/thread.h"

/* Long enough for a thread that waits for one of the driver's locks to wake and take it. */
static const double GIVING_WAY_SECONDS = 0.0002;

_Thread_local gpu_context gl_context;

const gpu_traits *gpu_get_traits(void) {
  return &gl_context.traits;
}

gpu_painting gpu_get_painting(void) {
  return gl_context.painting;
}

void gpu_set_painting(gpu_painting painting) {
  gl_context.painting = painting;
}

uint64_t gpu_uploaded_bytes(void) {
  return gl_context.uploaded_bytes;
}

void gpu_finish(void) {
  if (gl_context.started) {
    glFinish();
  }
}

void gpu_give_way(void) {
  if (gl_context.background) {
    glFinish();
    thread_sleep(GIVING_WAY_SECONDS);
  }
}
