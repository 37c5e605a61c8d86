/* A cooked image. */
#include "image/image_file.h"

#include "base/error.h"
#include "bundle/bundle.h"
#include "cooked/reader.h"
#include "cooked/writer.h"
#include "image/jpeg.h"
#include "image/pixel_packing.h"

#include <string.h>

enum {
  INFO_SECTION = 1,
  PIXEL_SECTION
};

ll_status image_save(const char *path, const image_info *info, packed pixels) {
  cooked_writer writer = {0};
  cooked_add(&writer, LL_COOKED_IMAGE, info, sizeof *info);
  cooked_add(&writer, LL_COOKED_IMAGE, pixels.bytes, pixels.size);
  return cooked_save(&writer, "", path);
}

ll_cooked *image_read_section(const char *path, uint32_t section) {
  ll_cooked *cooked = cooked_read_as(path, section, LL_COOKED_IMAGE);
  bundle_release(path);
  return cooked;
}

static bool is_possible(const image_info *info) {
  bool is_deep = info->depth == DEPTH_16 || info->depth == DEPTH_FLOAT;
  return info->drawn_width >= 1 && info->drawn_width <= info->width && info->drawn_height >= 1 &&
         info->drawn_height <= info->height && info->width <= LL_TEXTURE_MAX_SIZE &&
         info->height <= LL_TEXTURE_MAX_SIZE &&
         (info->depth == DEPTH_8 || (is_deep && !(info->flags & IMAGE_JPEG)));
}

bool image_read_info(const char *path, image_info *info) {
  ll_cooked *cooked = image_read_section(path, INFO_SECTION);
  if (!cooked) {
    return false;
  }
  bool whole =
      cooked->size == sizeof *info && is_possible(memcpy(info, cooked->bytes, sizeof *info));
  ll_cooked_free(cooked);
  if (!whole) {
    fail(LL_FAILED, "the cooked file is damaged: an image has an impossible size or format");
  }
  return whole;
}

bool image_check_pixels(const char *path) {
  ll_cooked *cooked = image_read_section(path, PIXEL_SECTION);
  bool whole = cooked != NULL;
  ll_cooked_free(cooked);
  return whole;
}

bitmap image_read_pixels(const char *path, const image_info *info) {
  ll_cooked *cooked = image_read_section(path, PIXEL_SECTION);
  if (!cooked) {
    return (bitmap){0};
  }
  unpacking stored = {cooked->bytes, cooked->size};
  bitmap picture = info->flags & IMAGE_JPEG
                       ? jpeg_decode(stored.bytes, stored.size, info->width, info->height)
                       : pixels_unpack(&stored, info->width, info->height, info->depth);
  ll_cooked_free(cooked);
  return picture;
}
