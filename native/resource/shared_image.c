/* A cooked image as all the textures that show it share it. */
#include "resource/shared_image.h"

#include "base/error.h"
#include "resource/form_cooking.h"

#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

typedef struct recipe {
  image_info info;
  image_form form;
  char path[];
} recipe;

static struct {
  char *key;
  shared_image *value;
} * by_path;

shared_image *shared_image_find(const char *path) {
  return by_path ? shget(by_path, path) : NULL;
}

/* What a form is drawn as while its files cannot be read: an opaque grey, which is flat as a normal
   map. No form has this format. */
static const gpu_image_desc UNREADABLE = {1, 1, .format = GPU_RGB10_A2};
static const uint32_t UNREADABLE_PIXEL[] = {0xe0080200};

bool shared_form_is_unreadable(const shared_form *self) {
  return self->gpu.image.id && self->gpu.image.format == UNREADABLE.format;
}

/* The files are whole again, so what could not be read gets another try. */
static void forget_failures(shared_image *self) {
  self->is_damaged = false;
  for (shared_form *each = self->forms; each; each = each->next) {
    if (shared_form_is_unreadable(each)) {
      upload_discard(&each->gpu, NULL);
    }
  }
}

shared_image *shared_image_take(const char *path, const image_info *info) {
  shared_image *self = shared_image_find(path);
  if (!self) {
    self = allocate(1, sizeof *self);
    *self = (shared_image){.path = duplicate(path, strlen(path) + 1, 1), .info = *info};
    shput(by_path, self->path, self);
  }
  forget_failures(self);
  self->users++;
  return self;
}

void shared_image_release(shared_image *self) {
  if (!self || --self->users > 0) {
    return;
  }
  (void)shdel(by_path, self->path);
  if (shlen(by_path) == 0) {
    shfree(by_path);
  }
  cached_pixels_release(&self->exact);
  free(self->path);
  free(self);
}

shared_form *shared_form_take(shared_image *image, image_form form) {
  shared_form *self = image->forms;
  while (self && self->form != form) {
    self = self->next;
  }
  if (!self) {
    self = allocate(1, sizeof *self);
    *self = (shared_form){.form = form, .next = image->forms};
    image->forms = self;
  }
  self->users++;
  return self;
}

void shared_form_release(shared_image *image, shared_form *self) {
  if (!self || --self->users > 0) {
    return;
  }
  shared_form **link = &image->forms;
  while (*link != self) {
    link = &(*link)->next;
  }
  *link = self->next;
  upload_discard(&self->gpu, NULL);
  free(self);
}

static gpu_format format_of(const image_info *info, image_form form) {
  bool is_color = form & FORM_COLOR, is_grey = form_is_grey(info, form);
  switch (form_blocks(info, form)) {
  case BLOCKS_BC1:
    return is_color ? GPU_BC1_SRGB : GPU_BC1;
  case BLOCKS_BC3:
    return is_color ? GPU_BC3_SRGB : GPU_BC3;
  case BLOCKS_BC4:
    return GPU_BC4;
  case BLOCKS_BC5:
    return GPU_BC5;
  default:
    break;
  }

  if (form_depth(info, form) == DEPTH_8) {
    return is_color ? GPU_SRGBA8 : GPU_RGBA8;
  }
  if (info->depth == DEPTH_16) {
    return is_grey ? GPU_GREY16 : GPU_RGBA16;
  }
  return is_grey ? GPU_GREY32F : is_color ? GPU_RGBA16F : GPU_RGBA32F;
}

static gpu_image_desc describe(const image_info *info, image_form form) {
  return (gpu_image_desc){info->drawn_width, info->drawn_height, format_of(info, form),
                          .levels = GPU_ALL_LEVELS};
}

ll_storage shared_image_storage(const shared_image *self, image_form form) {
  static const ll_storage PIXELS[] = {
      [GPU_RGBA8] = {"RGBA8", 4},     [GPU_SRGBA8] = {"RGBA8", 4}, [GPU_GREY16] = {"R16", 2},
      [GPU_RGBA16] = {"RGBA16", 8},   [GPU_GREY32F] = {"R32F", 4}, [GPU_RGBA16F] = {"RGBA16F", 8},
      [GPU_RGBA32F] = {"RGBA32F", 16}};
  static const char *const BLOCKS[] = {NULL, "BC1", "BC3", "BC4", "BC5"};

  block_format blocks = form_blocks(&self->info, form);
  const ll_storage *pixel = blocks ? NULL : &PIXELS[format_of(&self->info, form)];
  ll_storage total = {pixel ? pixel->format : BLOCKS[blocks], .compressed = !pixel};
  for (int level = 0; level < mipmaps_count(&self->info); level++) {
    bitmap shape = mipmaps_shape(&self->info, form, level);
    total.bytes += pixel ? pixel->bytes * bitmap_count(&shape)
                         : blocks_size(blocks_covering(shape.width, shape.height, blocks));
  }
  return total;
}

static gpu_image make_image(const void *work) {
  const recipe *self = work;
  mipmaps levels;
  bool found = form_obtain(self->path, &self->info, self->form, &levels);
  gpu_image image = gpu_image_create(found ? describe(&self->info, self->form) : UNREADABLE);
  for (int32_t level = 0; level < image.levels; level++) {
    gpu_image_write_level(&image, level, 0, found ? levels.levels[level] : UNREADABLE_PIXEL);
  }
  mipmaps_free(&levels);
  return image;
}

gpu_image shared_form_upload(const shared_image *image, shared_form *self) {
  if (!self->gpu.image.id) {
    size_t length = strlen(image->path) + 1;
    recipe *work = allocate(1, sizeof *work + length);
    *work = (recipe){image->info, self->form};
    memcpy(work->path, image->path, length);
    upload_make(&self->gpu, make_image, work, sizeof *work + length);
    free(work);
  }
  return self->gpu.image.id ? self->gpu.image
                            : gpu_image_describe(describe(&image->info, self->form));
}

void shared_images_unload(void) {
  for (ptrdiff_t index = 0; index < shlen(by_path); index++) {
    for (shared_form *each = by_path[index].value->forms; each; each = each->next) {
      upload_cancel(&each->gpu);
      gpu_image_release(&each->gpu.image);
    }
  }
}
