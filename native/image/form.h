/* The forms in which an image is drawn. Uses that would come to the same mipmaps have the same
   form, and so share a file and an image on the GPU. */
#pragma once

#include "image/blocks.h"
#include "image/image_file.h"

enum {
  FORM_COLOR = 1 << 0,   /* sRGB, or light if it is of floats */
  FORM_DECODED = 1 << 1, /* no GPU decodes 16-bit sRGB, so it is made linear beforehand */
  FORM_BLED = 1 << 2,
  FORM_CUTOUT = 1 << 3,  /* its mipmaps keep their coverage */
  FORM_OPACITY = 1 << 4, /* grey: the image's alpha, or its red if it is opaque */
  FORM_FLIPPED = 1 << 5, /* green is turned over */
  FORM_BLOCKS = 1 << 6,
  FORM_NORMALS = 1 << 7, /* the blocks hold x and y alone */
  FORM_ENCODED = 1 << 8, /* floats become bytes of sRGB, for what draws in that space */
  FORM_COUNT = 1 << 9
};

typedef uint32_t image_form;

typedef struct image_use {
  int32_t purpose; /* an LL_USE_ value */
  bool nearest;    /* it is not filtered, like pixel art */
  bool cutout;     /* a material cuts holes by it */
  bool custom;     /* a user's shader reads it, for who knows what */
  bool exact;      /* blocks will not do */
  bool undecoded;  /* the stored values are wanted */
} image_use;

image_form form_for(const image_info *info, image_use use);
block_format form_blocks(const image_info *info, image_form form);
/* Of its pixels, or of those that its blocks are made from. */
int32_t form_depth(const image_info *info, image_form form);
/* Whether red says all that there is to a pixel. */
bool form_is_grey(const image_info *info, image_form form);
