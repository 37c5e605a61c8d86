/* The forms in which an image is drawn. */
#include "image/form.h"

static image_form color_form(const image_info *info, image_use use, bool blocks) {
  bool has_holes = use.cutout && info->flags & IMAGE_TRANSPARENT && info->depth != DEPTH_FLOAT;
  return FORM_COLOR | (has_holes ? FORM_CUTOUT : 0) |
         (info->flags & IMAGE_BLANKS && !use.nearest ? FORM_BLED : 0) |
         (info->depth == DEPTH_16 && !blocks && !use.undecoded ? FORM_DECODED : 0) |
         (info->depth == DEPTH_FLOAT && use.undecoded ? FORM_ENCODED : 0);
}

static uint32_t flag_for_blocks(image_use use) {
  if (use.custom || use.purpose == LL_USE_DATA) {
    return IMAGE_DATA_COMPRESSED;
  }
  return use.purpose == LL_USE_COLOR ? IMAGE_COLOR_COMPRESSED : IMAGE_MAP_COMPRESSED;
}

image_form form_for(const image_info *info, image_use use) {
  bool blocks = info->flags & flag_for_blocks(use) && !use.exact && !use.nearest;
  image_form form = blocks ? FORM_BLOCKS : 0;
  if (use.purpose == LL_USE_COLOR) {
    return form | color_form(info, use, blocks);
  }

  if (use.purpose == LL_USE_OPACITY && use.cutout && info->depth != DEPTH_FLOAT) {
    return form | FORM_OPACITY | FORM_CUTOUT;
  }
  if (use.purpose == LL_USE_OPACITY && info->flags & IMAGE_TRANSPARENT) {
    return form | FORM_OPACITY;
  }
  return form | (info->flags & IMAGE_DIRECTX ? FORM_FLIPPED : 0) |
         (blocks && use.purpose == LL_USE_NORMAL ? FORM_NORMALS : 0);
}

int32_t form_depth(const image_info *info, image_form form) {
  return form & (FORM_BLOCKS | FORM_ENCODED) ? DEPTH_8 : info->depth;
}

bool form_is_grey(const image_info *info, image_form form) {
  bool is_plain_grey = (info->flags & (IMAGE_GREY | IMAGE_TRANSPARENT)) == IMAGE_GREY;
  return form & FORM_OPACITY || (is_plain_grey && !(form & (FORM_FLIPPED | FORM_NORMALS)));
}

block_format form_blocks(const image_info *info, image_form form) {
  if (!(form & FORM_BLOCKS)) {
    return BLOCKS_NONE;
  }
  if (form & FORM_NORMALS) {
    return BLOCKS_BC5;
  }
  if (!(form & FORM_COLOR) && form_is_grey(info, form)) {
    return BLOCKS_BC4;
  }
  return info->flags & IMAGE_TRANSPARENT ? BLOCKS_BC3 : BLOCKS_BC1;
}
