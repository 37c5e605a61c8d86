/* Decoding OpenEXR files, behind a C interface. */
#pragma once

#include "image/bitmap.h"

bool exr_is_in(const unsigned char *bytes, size_t size);
/* Its pixels are NULL, with the error set, if it fails. */
bitmap exr_decode(const unsigned char *bytes, size_t size);
