/* Decoding JPEG files, by libjpeg. The importer, the editor and the player all do it here, so that
   they see the same pixels. */
#pragma once

#include "image/bitmap.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

typedef struct jpeg_errors {
  struct jpeg_error_mgr manager;
  jmp_buf escape;
} jpeg_errors;

/* A manager that prints nothing, and jumps to `escape` on an error or a file that is cut short. */
struct jpeg_error_mgr *jpeg_catch_errors(jpeg_errors *self);

/* Its pixels are NULL, with the error set, unless it is a whole grey or RGB file of this size. */
bitmap jpeg_decode(const void *bytes, size_t size, int32_t width, int32_t height);
