/* The cooked mipmaps of an image in one form: HASH-FORM.mips, beside the image. They can always be
   made again from that. A first level that is neither compressed nor shrunk always is. */
#pragma once

#include "image/mipmaps.h"

/* For the caller to free. In each of these calls, `image` is the path of the image. */
char *mipmaps_path(const char *image, image_form form);

bool mipmaps_are_cooked(const char *image, image_form form);
ll_status mipmaps_save(const char *image, const image_info *info, image_form form,
                       const mipmaps *levels);
/* Fails, with the error set, if they are missing or damaged. */
bool mipmaps_read(const char *image, const image_info *info, image_form form, mipmaps *levels);
