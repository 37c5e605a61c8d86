/* What an image's pixels and settings say of how to draw it. */
#pragma once

#include "image/image_file.h"

typedef enum image_compression {
  COMPRESSION_AUTO,
  COMPRESSION_NONE,
  COMPRESSION_ALWAYS,
} image_compression;

typedef struct image_settings {
  int32_t compression;
  int32_t max_size; /* 0 for none */
  int32_t directx_normals;
} image_settings;

image_info image_survey(const bitmap *picture, image_settings settings);
