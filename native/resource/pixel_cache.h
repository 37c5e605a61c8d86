/* The exact pixels of the cooked images that scripts read. The latest are kept whole, within a
   budget, and the others keep the row that was read last. One that has to be decoded again stays
   whole for good, so no order of reading decodes an image more than twice. */
#pragma once

#include "image/image_file.h"

/* All zero has nothing. */
typedef struct cached_pixels {
  bitmap whole, last_row; /* it has one or the other */
  int32_t last_y;
  uint64_t last_use;
  struct cached_pixels *next; /* among those that are whole, and may be trimmed */
} cached_pixels;

bool cached_pixels_has_row(const cached_pixels *self, int32_t y);
/* One row, valid until the next call. Its pixels are NULL, with the error set, if the file is bad.
 */
bitmap cached_pixels_row(cached_pixels *self, const char *path, const image_info *info, int32_t y);
void cached_pixels_release(cached_pixels *self);
