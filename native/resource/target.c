/* Render targets. One outlives the window, but comes back blank. */
#include "resource/target.h"

#include "base/error.h"
#include "base/pool.h"
#include "platform/window.h"

#include <errno.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  PIXEL_SIZE = 4
};

typedef struct target_data {
  pool_item item;
  int32_t width, height;
  gpu_image image;
  gpu_framebuffer framebuffer;
} target_data;

static pool targets = POOL(target_data, "render target", 1 << 12, ll_target_destroy);
static bool hooked;

static void unload(target_data *self) {
  gpu_framebuffer_release(&self->framebuffer);
  gpu_image_release(&self->image);
}

static void unload_all(void) {
  POOL_EACH (target_data, self, &targets) {
    unload(self);
  }
  hooked = false;
}

static void load(target_data *self) {
  if (!hooked) {
    window_on_close(unload_all);
    hooked = true;
  }
  self->image =
      gpu_image_create((gpu_image_desc){self->width, self->height, .format = GPU_PICTURE});
  self->framebuffer = gpu_framebuffer_create(&self->image, 1, NULL);
  gpu_image_clear(&self->image);
}

static target_data *get_loaded(ll_target target) {
  target_data *self = pool_get(&targets, target);
  if (self && !self->image.id) {
    load(self);
  }
  return self;
}

ll_status target_framebuffer(ll_target target, gpu_framebuffer *framebuffer) {
  ll_status status = gpu_start();
  if (status != LL_OK) {
    return status;
  }
  if (!target) {
    *framebuffer = gpu_framebuffer_of_window();
    return LL_OK;
  }

  const target_data *self = get_loaded(target);
  if (!self) {
    return LL_STALE;
  }
  *framebuffer = self->framebuffer;
  return LL_OK;
}

ll_status target_bind(uint32_t binding, ll_target target) {
  ll_status status = gpu_start();
  if (status != LL_OK) {
    return status;
  }
  const target_data *self = get_loaded(target);
  if (!self) {
    return LL_STALE;
  }
  gpu_bind_image(binding, &self->image, gpu_clamped(LL_FILTER_LINEAR));
  return LL_OK;
}

static ll_status validate(int32_t width, int32_t height) {
  ll_status status = gpu_start();
  if (status != LL_OK) {
    return status;
  }
  if (width < 1 || height < 1 || width > LL_TEXTURE_MAX_SIZE || height > LL_TEXTURE_MAX_SIZE) {
    return fail(LL_INVALID, "a render target is 1 to %d pixels a side, not %dx%d",
                LL_TEXTURE_MAX_SIZE, width, height);
  }
  return LL_OK;
}

ll_target ll_target_create(int32_t width, int32_t height) {
  target_data *self = validate(width, height) == LL_OK ? pool_add(&targets) : NULL;
  if (!self) {
    return 0;
  }
  self->width = width;
  self->height = height;
  return self->item.handle;
}

ll_status ll_target_resize(ll_target target, int32_t width, int32_t height) {
  target_data *self = pool_get(&targets, target);
  ll_status status = self ? validate(width, height) : LL_STALE;
  if (status == LL_OK && (width != self->width || height != self->height)) {
    unload(self);
    self->width = width;
    self->height = height;
  }
  return status;
}

ll_status ll_target_clear(ll_target target) {
  gpu_pass pass = {.clear_color = true, .color[3] = 1};
  ll_status status = target_framebuffer(target, &pass.framebuffer);
  if (status == LL_OK) {
    gpu_begin_pass(&pass);
  }
  return status;
}

ll_status ll_target_copy(ll_target from, ll_target to) {
  gpu_framebuffer source, destination;
  ll_status status = target_framebuffer(from, &source);
  if (status == LL_OK) {
    status = target_framebuffer(to, &destination);
  }
  if (status == LL_OK) {
    gpu_framebuffer_copy_area(&source, (gpu_rectangle){0, 0, source.width, source.height},
                              &destination,
                              (gpu_rectangle){0, 0, destination.width, destination.height});
  }
  return status;
}

ll_status ll_target_read(ll_target target, uint8_t *pixels, size_t size) {
  gpu_framebuffer source;
  ll_status status = target_framebuffer(target, &source);
  if (status != LL_OK) {
    return status;
  }
  size_t needed = (size_t)source.width * source.height * PIXEL_SIZE;
  if (!pixels || size < needed) {
    return fail(LL_INVALID, "%dx%d pixels need %zu bytes, not %zu", source.width, source.height,
                needed, pixels ? size : 0);
  }
  gpu_framebuffer_read(&source, pixels);
  return LL_OK;
}

static void write_bytes(void *file, void *bytes, int size) {
  fwrite(bytes, 1, size, file);
}

/* stb's own file writing would not notice a full disk. */
static ll_status write_png(const char *path, int32_t width, int32_t height, const uint8_t *pixels) {
  FILE *file = fopen(path, "wb");
  if (file) {
    bool written =
        stbi_write_png_to_func(write_bytes, file, width, height, PIXEL_SIZE, pixels, 0) &&
        !ferror(file);
    if (fclose(file) == 0 && written) {
      return LL_OK;
    }
  }
  return fail(LL_FAILED, "cannot write %s: %s", path, strerror(errno));
}

ll_status ll_target_save_png(ll_target target, const char *path) {
  if (!path) {
    return fail(LL_INVALID, "saving a picture needs a path");
  }
  gpu_framebuffer source;
  ll_status status = target_framebuffer(target, &source);
  if (status != LL_OK) {
    return status;
  }

  uint8_t *pixels = allocate((size_t)source.width * source.height, PIXEL_SIZE);
  gpu_framebuffer_read(&source, pixels);
  status = write_png(path, source.width, source.height, pixels);
  free(pixels);
  return status;
}

void ll_target_destroy(ll_target target) {
  target_data *self = pool_find(&targets, target);
  if (self) {
    unload(self);
    pool_remove(&targets, self);
  }
}
