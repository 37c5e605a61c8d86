/* Binding images, with the samplers that read them. */
#include "gpu/context.h"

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
  glSamplerParameteri(id, GL_TEXTURE_WRAP_R, wraps[desc.wrap_v]);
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

/* llvmpipe compiles for whether each side is a power of two. */
static int32_t small_side(int32_t side) {
  return side & (side - 1) ? 3 : 2;
}

static gpu_image_desc smallest_like(const gpu_image *image) {
  return (gpu_image_desc){
      small_side(image->width),  small_side(image->height), image->format, image->kind,
      small_side(image->layers), image->levels > 1 ? 2 : 1};
}

void gpu_bind_image(uint32_t binding, const gpu_image *image, gpu_sampler sampler) {
  if (is_warming_up()) {
    gl_context.noted.bindings[binding] =
        (binding_shape){SHAPE_IMAGE, smallest_like(image), .sampler = sampler};
    return;
  }
  GLuint *id = &gl_context.samplers[sampler.filter][sampler.wrap_u][sampler.wrap_v]
                                   [sampler.isotropic][sampler.undecoded];
  if (!*id) {
    *id = create_sampler(sampler);
  }
  bind(binding, image, *id);
}

void gpu_bind_shadow_map(uint32_t binding, const gpu_image *image) {
  if (is_warming_up()) {
    gl_context.noted.bindings[binding] =
        (binding_shape){SHAPE_SHADOW_MAP, .image = smallest_like(image)};
    return;
  }
  GLuint *id = &gl_context.shadow_sampler;
  if (!*id) {
    *id = create_sampler(gpu_clamped(LL_FILTER_LINEAR));
    glSamplerParameteri(*id, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(*id, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  }
  bind(binding, image, *id);
}
