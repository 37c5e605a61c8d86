/* A cooked image: HASH.image, named for the source's bytes and settings, so that all the files and
   models with that image share it. It has the source's exact pixels, and none of its other data. */
#pragma once

#include "image/bitmap.h"
#include "image/planes.h"

#define IMAGE_EXTENSION ".image"

enum {
  IMAGE_JPEG = 1 << 0,        /* the pixels are stored as that; otherwise by pixels_pack */
  IMAGE_GREY = 1 << 1,        /* red, green and blue are equal */
  IMAGE_TRANSPARENT = 1 << 2, /* some alpha is less than 1 */
  IMAGE_BLANKS = 1 << 3,      /* some pixels are blank */
  IMAGE_LIKE_NORMALS = 1 << 4,
  IMAGE_DIRECTX = 1 << 5,          /* as data, its green is turned over */
  IMAGE_PREMULTIPLIED = 1 << 6,    /* as a colour, it is divided by its alpha */
  IMAGE_MAP_COMPRESSED = 1 << 7,   /* where a material draws it as a mask or a normal map */
  IMAGE_COLOR_COMPRESSED = 1 << 8, /* where one draws it as a colour */
  IMAGE_DATA_COMPRESSED = 1 << 9,  /* even as data, or for a user's shader */
};

typedef struct image_info {
  int32_t width, height, depth;
  int32_t drawn_width, drawn_height; /* within its greatest size */
  uint32_t flags;
} image_info;

/* `pixels` are stored as the flags say. */
ll_status image_save(const char *path, const image_info *info, packed pixels);

/* Each fails, with the error set, on a file that is missing or damaged. */
bool image_read_info(const char *path, image_info *info);
bool image_check_pixels(const char *path);
bitmap image_read_pixels(const char *path, const image_info *info);

/* A section of this or of a file of mipmaps. It leaves none of an exported game in memory. */
ll_cooked *image_read_section(const char *path, uint32_t section);
