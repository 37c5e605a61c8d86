/* Listening to the driver, and looking for the mistakes that drivers keep quiet about. */
#include "gpu/context.h"

#include <stdio.h>

static _Atomic uint32_t message_count;

static void GLAD_API_PTR print_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                       GLsizei length, const GLchar *text, const void *user) {
  (void)id, (void)length, (void)user;
  /* A shader that does not compile is reported where it is loaded, by file and line. */
  bool refusal = source == GL_DEBUG_SOURCE_SHADER_COMPILER && type == GL_DEBUG_TYPE_ERROR;
  if (severity == GL_DEBUG_SEVERITY_NOTIFICATION || refusal) {
    return;
  }
  /* A driver's hints and asides are shown but not counted. */
  message_count += type != GL_DEBUG_TYPE_PERFORMANCE && type != GL_DEBUG_TYPE_OTHER;
  fprintf(stderr, "OpenGL: %s\n", text);
}

void gpu_watch_messages(void) {
  gl_context.validating = true;
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(print_message, NULL);
}

uint32_t gpu_message_count(void) {
  return message_count;
}

static bool is_attached(GLuint image, GLenum attachment) {
  GLint attached = 0;
  glGetNamedFramebufferAttachmentParameteriv(gl_context.framebuffer.id, attachment,
                                             GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &attached);
  return image && (GLuint)attached == image;
}

static bool is_drawn_into(GLuint image) {
  for (int32_t index = 0; index < gl_context.framebuffer.color_count; index++) {
    if (is_attached(image, GL_COLOR_ATTACHMENT0 + index)) {
      return true;
    }
  }
  bool may_read_depth = gl_context.traits.software && !gl_context.state.depth_write;
  return !may_read_depth && is_attached(image, GL_DEPTH_ATTACHMENT);
}

void validate_draw(void) {
  for (uint32_t binding = 0; gl_context.framebuffer.id && binding < IMAGE_BINDING_COUNT;
       binding++) {
    if (gl_context.program.images >> binding & 1 && is_drawn_into(gl_context.images[binding])) {
      message_count++;
      fprintf(stderr, "OpenGL: binding %u reads an image that is attached to the framebuffer\n",
              binding);
    }
  }
}
