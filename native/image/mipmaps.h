/* Making the levels of an image in one of its forms. */
#pragma once

#include "image/form.h"

enum {
  MIPMAPS_MOST = 15
};

/* Each level is blocks or pixels, as the form says. Those past the last are NULL. */
typedef struct mipmaps {
  void *levels[MIPMAPS_MOST];
} mipmaps;

int mipmaps_count(const image_info *info);
/* The size and depth of a level, with no pixels. */
bitmap mipmaps_shape(const image_info *info, image_form form, int level);

/* The first `count` levels. It takes over the image's exact pixels. */
mipmaps mipmaps_make(const image_info *info, image_form form, bitmap exact, int count);
void mipmaps_free(mipmaps *self);
