/* The GPU's own clock. */
#include "gpu/context.h"

void gpu_stamp(uint32_t number) {
  GLuint *query = &gl_context.stamps[number];
  if (!*query) {
    glCreateQueries(GL_TIMESTAMP, 1, query);
  }
  glQueryCounter(*query, GL_TIMESTAMP);
}

double gpu_seconds_between(uint32_t first, uint32_t second) {
  GLuint64 nanoseconds[2] = {0};
  glGetQueryObjectui64v(gl_context.stamps[first], GL_QUERY_RESULT, &nanoseconds[0]);
  glGetQueryObjectui64v(gl_context.stamps[second], GL_QUERY_RESULT, &nanoseconds[1]);
  return (double)(nanoseconds[1] - nanoseconds[0]) / 1e9;
}
