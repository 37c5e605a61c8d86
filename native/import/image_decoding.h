/* Decoding images. */
#pragma once

#include "image/bitmap.h"

/* An image file's pixels, at their full depth; NULL, with the error set, if it fails. TGA files
   have no signature, so the extension tells them apart. */
bitmap image_decode(const unsigned char *bytes, size_t size, const char *extension);
