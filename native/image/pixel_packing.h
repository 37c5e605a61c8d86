/* Storing pixels small, with no loss. */
#pragma once

#include "image/bitmap.h"
#include "image/planes.h"

void pixels_pack(packed *out, const bitmap *picture);
/* Its pixels are NULL, with the error set, if what comes next is not such a picture. */
bitmap pixels_unpack(unpacking *in, int32_t width, int32_t height, int32_t depth);
