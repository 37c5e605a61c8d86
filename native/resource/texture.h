/* What the rest of the native layer reads of a texture. */
#pragma once

#include "base/pool.h"
#include "resource/shared_image.h"

typedef enum texture_reading {
  TEXTURE_LINEAR, /* sRGB is decoded, for lighting */
  TEXTURE_CUTOUT, /* likewise, by a material that cuts holes by it */
  TEXTURE_CUSTOM, /* likewise, by a user's shader, which may need it exact */
  /* These three are not compressed, but for a preview. */
  TEXTURE_BY_LEVEL,  /* likewise, by a shader that chooses the mipmap */
  TEXTURE_UNDECODED, /* values come as stored, for drawing in sRGB space */
  /* Likewise, and clamped. With its own wrap, a shrunken picture would show its far edge along each
   * near one. */
  TEXTURE_FLAT,
  TEXTURE_READING_COUNT
} texture_reading;

typedef struct texture_data {
  pool_item item;
  ll_texture_desc desc; /* it owns its pixels, which are NULL just if it has a cooked image */
  uint64_t revision;    /* changes with the pixels; no two textures share one */
  image_upload own;     /* made from the pixels when it is first bound, or to be drawn into */
  gpu_rectangle dirty;  /* where that is behind the pixels */

  shared_image *cooked;
  shared_form *forms[TEXTURE_READING_COUNT]; /* those that it has been bound in */
  bool is_drawn_into;                        /* so it has left the others with that image */
  bool is_unreadable, is_reported;           /* see ll_texture_next_unreadable */
} texture_data;

/* NULL if the handle is stale. */
texture_data *texture_find(ll_texture texture);

/* What a texture with this filter and use needs of a cooked image. */
image_use texture_use(const ll_texture_desc *sampling, texture_reading reading);

/* Has a texture, or with 0 a new one, show a cooked image. It takes over the caller's use of that,
   even if it fails. Then it returns 0, with the error set. */
ll_texture texture_show(ll_texture texture, shared_image *image, const ll_texture_desc *sampling);

gpu_sampler texture_sampler(const texture_data *self, texture_reading reading);

/* Binds the texture with its own filter and wrap, first uploading what changed. An ALPHA texture
   samples as white with that alpha; 0 or a stale handle as plain white. A warm-up ahead leaves the
   upload to a task, and until that is done the image that this returns has no id. Needs gpu_start.
 */
gpu_image texture_bind(uint32_t binding, ll_texture texture, texture_reading reading);

/* Lets the GPU's copy of a colour texture be drawn into, as a target would be, until the second
   call. The pixels that can be read stay as they were. */
ll_status texture_begin_drawing(ll_texture texture, gpu_framebuffer *framebuffer);
void texture_end_drawing(ll_texture texture, gpu_framebuffer *framebuffer);
