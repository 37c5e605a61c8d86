/* Decoding images. */
#pragma once

#include "cooked/writer.h"

/* Decodes an image file's bytes into a new section, and returns that, or 0. TGA files have no
   signature, so the extension tells them apart. */
uint32_t image_cook(cooked_writer *writer, const unsigned char *bytes, size_t size,
                    const char *extension);
