/* Copying pixels between framebuffers. */
#include "gpu/copy.h"

#include "gpu/context.h"

void gpu_copy(const gpu_framebuffer *source, int32_t x, int32_t y) {
  const gpu_framebuffer *destination = &gl_context.framebuffer;
  GLint top = destination->id ? y : destination->height - y;
  GLint bottom = destination->id ? top + source->height : top - source->height;
  glBlitNamedFramebuffer(source->id, destination->id, 0, 0, source->width, source->height, x, top,
                         x + source->width, bottom, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
