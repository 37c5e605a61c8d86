/* The cooked mipmaps of an image. The file's one section has the levels packed in turn, from the
   smallest. */
#include "image/mipmap_file.h"

#include "base/error.h"
#include "cooked/writer.h"
#include "image/block_packing.h"
#include "image/pixel_packing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  LEVEL_SECTION = 1
};

char *mipmaps_path(const char *image, image_form form) {
  size_t length = strlen(image), size = length + sizeof "-000.mips";
  int stem = (int)(length > strlen(IMAGE_EXTENSION) ? length - strlen(IMAGE_EXTENSION) : 0);
  char *path = allocate(size, 1);
  snprintf(path, size, "%.*s-%02x.mips", stem, image, form);
  return path;
}

static int first_stored(const image_info *info, image_form form) {
  bool is_shrunk = info->drawn_width < info->width || info->drawn_height < info->height;
  return form & FORM_BLOCKS || is_shrunk ? 0 : 1;
}

static ll_cooked *read_levels(const char *image, image_form form) {
  char *path = mipmaps_path(image, form);
  ll_cooked *cooked = image_read_section(path, LEVEL_SECTION);
  free(path);
  return cooked;
}

bool mipmaps_are_cooked(const char *image, image_form form) {
  ll_cooked *cooked = read_levels(image, form);
  bool whole = cooked != NULL;
  ll_cooked_free(cooked);
  return whole;
}

/* It has no blocks past the last. */
static block_level blocks_at(const image_info *info, image_form form, const mipmaps *levels,
                             int level) {
  bitmap shape = mipmaps_shape(info, form, level);
  return (block_level){blocks_covering(shape.width, shape.height, form_blocks(info, form)),
                       level < mipmaps_count(info) ? levels->levels[level] : NULL};
}

ll_status mipmaps_save(const char *image, const image_info *info, image_form form,
                       const mipmaps *levels) {
  block_format blocks = form_blocks(info, form);
  packed stored = {0};
  for (int level = mipmaps_count(info) - 1; level >= first_stored(info, form); level--) {
    bitmap shape = mipmaps_shape(info, form, level);
    shape.pixels = levels->levels[level];
    if (blocks) {
      blocks_pack(&stored, blocks_at(info, form, levels, level),
                  blocks_at(info, form, levels, level + 1));
    } else {
      pixels_pack(&stored, &shape);
    }
  }

  cooked_writer writer = {0};
  cooked_add(&writer, LL_COOKED_IMAGE, stored.bytes, stored.size);
  free(stored.bytes);
  char *path = mipmaps_path(image, form);
  ll_status status = cooked_save(&writer, "", path);
  free(path);
  return status;
}

bool mipmaps_read(const char *image, const image_info *info, image_form form, mipmaps *levels) {
  *levels = (mipmaps){0};
  ll_cooked *cooked = read_levels(image, form);
  if (!cooked) {
    return false;
  }

  int first = first_stored(info, form);
  bitmap exact = first > 0 ? image_read_pixels(image, info) : (bitmap){0};
  if (exact.pixels) {
    *levels = mipmaps_make(info, form, exact, first);
  }

  block_format blocks = form_blocks(info, form);
  unpacking stored = {cooked->bytes, cooked->size};
  bool whole = first == 0 || levels->levels[0];
  for (int level = mipmaps_count(info) - 1; whole && level >= first; level--) {
    bitmap shape = mipmaps_shape(info, form, level);
    levels->levels[level] =
        blocks ? blocks_unpack(&stored, blocks_at(info, form, levels, level).grid,
                               blocks_at(info, form, levels, level + 1))
               : pixels_unpack(&stored, shape.width, shape.height, shape.depth).pixels;
    whole = levels->levels[level] != NULL;
  }
  ll_cooked_free(cooked);
  if (!whole) {
    mipmaps_free(levels);
  }
  return whole;
}
