/* Decoding TIFF files. */
#pragma once

#include "image/bitmap.h"

bool tiff_is_in(const unsigned char *bytes, size_t size);
/* Its first page. The pixels are NULL, with the error set, if it fails. */
bitmap tiff_decode(const unsigned char *bytes, size_t size);
