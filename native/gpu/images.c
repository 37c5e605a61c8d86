/* Images, the samplers that read them and the framebuffers that draw into them. */
#include "gpu/context.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static const struct {
  GLenum stored, channels, type;
} FORMATS[] = {
    [GPU_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GPU_PICTURE] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GPU_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GPU_ALPHA8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [GPU_RGB10_A2] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    [GPU_RG11_B10F] = {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT},
    [GPU_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    [GPU_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [GPU_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    [GPU_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
};

/* Only the old call lets Mesa be asked for the window's order of bytes. With any other, llvmpipe
   copies through a shader, which it compiles anew at every launch. */
static void store_like_window(const gpu_image *self) {
  glActiveTexture(GL_TEXTURE0 + MAX_IMAGE_BINDINGS);
  glBindTexture(GL_TEXTURE_2D, self->id);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, self->width, self->height, 0, GL_BGRA, GL_UNSIGNED_BYTE,
               NULL);
  glTextureParameteri(self->id, GL_TEXTURE_MAX_LEVEL, 0);
}

gpu_image gpu_image_create(int32_t width, int32_t height, gpu_format format, bool mipmapped) {
  gpu_image self = {.width = width, .height = height, .format = format, .mipmapped = mipmapped};
  GLsizei levels = mipmapped ? 32 - __builtin_clz(width | height) : 1;
  glCreateTextures(GL_TEXTURE_2D, 1, &self.id);
  if (format == GPU_PICTURE && gl_context.traits.software) {
    store_like_window(&self);
  } else {
    glTextureStorage2D(self.id, levels, FORMATS[format].stored, width, height);
  }

  if (format == GPU_ALPHA8) {
    const GLint white_with_alpha[] = {GL_ONE, GL_ONE, GL_ONE, GL_RED};
    glTextureParameteriv(self.id, GL_TEXTURE_SWIZZLE_RGBA, white_with_alpha);
  }
  return self;
}

void gpu_image_write(const gpu_image *self, gpu_rectangle area, const void *pixels) {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, self->width);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, area.x);
  glPixelStorei(GL_UNPACK_SKIP_ROWS, area.y);
  glTextureSubImage2D(self->id, 0, area.x, area.y, area.width, area.height,
                      FORMATS[self->format].channels, FORMATS[self->format].type, pixels);
  gpu_image_refresh(self);
}

void gpu_image_copy(const gpu_image *from, const gpu_image *to, int32_t width, int32_t height) {
  glCopyImageSubData(from->id, GL_TEXTURE_2D, 0, 0, 0, 0, to->id, GL_TEXTURE_2D, 0, 0, 0, 0, width,
                     height, 1);
}

void gpu_image_refresh(const gpu_image *self) {
  if (self->mipmapped) {
    glGenerateTextureMipmap(self->id);
  }
}

void gpu_image_clear(const gpu_image *self) {
  glClearTexImage(self->id, 0, FORMATS[self->format].channels, FORMATS[self->format].type, NULL);
}

void gpu_image_release(gpu_image *self) {
  if (!self->id) {
    return;
  }
  for (int binding = 0; binding < MAX_IMAGE_BINDINGS; binding++) {
    if (gl_context.images[binding] == self->id) {
      gl_context.images[binding] = 0;
    }
  }
  /* Drivers check the program in force even at a clear, and warn if its shadow map is gone. */
  if (self->format == GPU_DEPTH32F) {
    gpu_set_program((gpu_program){0});
  }
  glDeleteTextures(1, &self->id);
  *self = (gpu_image){0};
}

static GLuint create_sampler(gpu_sampler desc) {
  static const GLint shrinking[FILTER_COUNT] = {[LL_FILTER_TRILINEAR] = GL_LINEAR_MIPMAP_LINEAR,
                                                [LL_FILTER_LINEAR] = GL_LINEAR,
                                                [LL_FILTER_NEAREST] = GL_NEAREST};
  static const GLint wraps[WRAP_COUNT] = {[LL_WRAP_REPEAT] = GL_REPEAT,
                                          [LL_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                          [LL_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
  GLuint id = 0;
  glCreateSamplers(1, &id);
  glSamplerParameteri(id, GL_TEXTURE_MIN_FILTER, shrinking[desc.filter]);
  glSamplerParameteri(id, GL_TEXTURE_MAG_FILTER,
                      desc.filter == LL_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
  glSamplerParameteri(id, GL_TEXTURE_WRAP_S, wraps[desc.wrap_u]);
  glSamplerParameteri(id, GL_TEXTURE_WRAP_T, wraps[desc.wrap_v]);
  if (desc.undecoded) {
    glSamplerParameteri(id, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
  }
  if (desc.filter == LL_FILTER_TRILINEAR && !desc.isotropic && gl_context.traits.anisotropy > 1) {
    glSamplerParameterf(id, GL_TEXTURE_MAX_ANISOTROPY_EXT, gl_context.traits.anisotropy);
  }
  return id;
}

static void bind(uint32_t binding, const gpu_image *image, GLuint sampler) {
  if (gl_context.image_samplers[binding] != sampler) {
    gl_context.image_samplers[binding] = sampler;
    glBindSampler(binding, sampler);
  }
  if (gl_context.images[binding] != image->id) {
    gl_context.images[binding] = image->id;
    glBindTextureUnit(binding, image->id);
  }
}

void gpu_bind_image(uint32_t binding, const gpu_image *image, gpu_sampler sampler) {
  GLuint *id = &gl_context.samplers[sampler.filter][sampler.wrap_u][sampler.wrap_v]
                                   [sampler.isotropic][sampler.undecoded];
  if (!*id) {
    *id = create_sampler(sampler);
  }
  bind(binding, image, *id);
}

void gpu_bind_shadow_map(uint32_t binding, const gpu_image *image) {
  GLuint *id = &gl_context.shadow_sampler;
  if (!*id) {
    *id = create_sampler(gpu_clamped(LL_FILTER_LINEAR));
    glSamplerParameteri(*id, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(*id, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  }
  bind(binding, image, *id);
}

gpu_framebuffer gpu_framebuffer_create(const gpu_image *colors, int32_t color_count,
                                       const gpu_image *depth) {
  const gpu_image *any = depth ? depth : colors;
  gpu_framebuffer self = {.width = any->width,
                          .height = any->height,
                          .color_count = color_count,
                          .has_depth = depth != NULL};
  glCreateFramebuffers(1, &self.id);

  GLenum attachments[GPU_MAX_COLORS] = {GL_NONE};
  for (int32_t index = 0; index < color_count; index++) {
    attachments[index] = GL_COLOR_ATTACHMENT0 + index;
    glNamedFramebufferTexture(self.id, attachments[index], colors[index].id, 0);
  }
  glNamedFramebufferDrawBuffers(self.id, color_count ? color_count : 1, attachments);
  if (depth) {
    glNamedFramebufferTexture(self.id, GL_DEPTH_ATTACHMENT, depth->id, 0);
  }
  return self;
}

gpu_framebuffer gpu_framebuffer_of_window(void) {
  int32_t size[2];
  ll_window_size(size);
  return (gpu_framebuffer){.width = size[0], .height = size[1], .color_count = 1};
}

static void flip_rows(uint8_t *pixels, size_t row_size, size_t rows) {
  uint8_t *upside_down = duplicate(pixels, rows, row_size);
  for (size_t row = 0; row < rows; row++) {
    memcpy(pixels + row * row_size, upside_down + (rows - 1 - row) * row_size, row_size);
  }
  free(upside_down);
}

void gpu_framebuffer_read(const gpu_framebuffer *self, uint8_t *pixels) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->id);
  glReadPixels(0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  if (!self->id) {
    flip_rows(pixels, (size_t)self->width * 4, self->height);
  }
}

/* The window counts rows from the bottom. */
static GLint row_of(const gpu_framebuffer *self, int32_t from_top) {
  return self->id ? from_top : self->height - from_top;
}

void gpu_framebuffer_copy_area(const gpu_framebuffer *from, gpu_rectangle from_area,
                               const gpu_framebuffer *to, gpu_rectangle to_area) {
  bool same_size = from_area.width == to_area.width && from_area.height == to_area.height;
  GLint rows[] = {row_of(from, from_area.y), row_of(from, from_area.y + from_area.height),
                  row_of(to, to_area.y), row_of(to, to_area.y + to_area.height)};
  gpu_set_scissor(NULL);
  glBlitNamedFramebuffer(from->id, to->id, from_area.x, rows[0], from_area.x + from_area.width,
                         rows[1], to_area.x, rows[2], to_area.x + to_area.width, rows[3],
                         GL_COLOR_BUFFER_BIT, same_size ? GL_NEAREST : GL_LINEAR);
}

void gpu_framebuffer_copy(const gpu_framebuffer *from, const gpu_framebuffer *to) {
  gpu_framebuffer_copy_area(from, (gpu_rectangle){0, 0, from->width, from->height}, to,
                            (gpu_rectangle){0, 0, to->width, to->height});
}

void gpu_framebuffer_release(gpu_framebuffer *self) {
  if (self->id) {
    glDeleteFramebuffers(1, &self->id);
  }
  *self = (gpu_framebuffer){0};
}
