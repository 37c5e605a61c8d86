/* What the rest of the native layer reads of a texture. */
#pragma once

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct texture_data {
  pool_item item;
  ll_texture_desc desc;          /* its pixels are never NULL */
  void *memory;                  /* the allocation that they lie in */
  gpu_image image;               /* none until it is first bound */
  struct texture_upload *upload; /* a task that makes it, if a warm-up has started one */
  gpu_rectangle dirty;           /* where the image is behind the pixels */
  uint64_t revision;             /* changes with the pixels; no two textures share one */
} texture_data;

/* NULL if the handle is stale. */
texture_data *texture_find(ll_texture texture);

/* As ll_texture_set, or with 0 as ll_texture_create, but it copies nothing: it takes over `memory`,
   the allocation that the pixels lie in, even if it fails. Then it returns 0, with the error set.
 */
ll_texture texture_adopt(ll_texture texture, const ll_texture_desc *desc, void *memory);

typedef enum texture_reading {
  TEXTURE_LINEAR,    /* sRGB is decoded, for lighting */
  TEXTURE_BY_LEVEL,  /* likewise, by a shader that chooses the mipmap */
  TEXTURE_UNDECODED, /* values come as stored, for drawing in sRGB space */
  /* Likewise, and clamped. With its own wrap, a shrunken picture would show its far edge along each
   * near one. */
  TEXTURE_FLAT,
} texture_reading;

gpu_sampler texture_sampler(const texture_data *self, texture_reading reading);

/* Binds the texture with its own filter and wrap, first uploading what changed. An ALPHA texture
   samples as white with that alpha; 0 or a stale handle as plain white. A warm-up ahead leaves the
   upload to a task. Needs gpu_start. */
void texture_bind(uint32_t binding, ll_texture texture, texture_reading reading);

/* Lets the GPU's copy of a colour texture be drawn into, as a target would be, until the second
   call. The pixels in main memory stay as they were. */
ll_status texture_begin_drawing(ll_texture texture, gpu_framebuffer *framebuffer);
void texture_end_drawing(ll_texture texture, gpu_framebuffer *framebuffer);
