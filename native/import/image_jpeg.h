/* Keeping a JPEG file as it is coded, which is several times smaller than its pixels can be packed.
 */
#pragma once

#include "image/bitmap.h"
#include "image/planes.h"

/* Decodes the file, and gives one of the same pixels without its comments, thumbnails and other
   data. The pixels are NULL, and there is no such file, unless it is a whole grey or RGB JPEG. */
bitmap jpeg_strip(const unsigned char *bytes, size_t size, packed *stripped);
