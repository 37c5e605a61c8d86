/* Cooking images into the files that all who use one share: image/image_file.h. */
#pragma once

#include "image/form.h"
#include "import/base/json_text.h"
#include "import/image_survey.h"

typedef struct image_source {
  const unsigned char *bytes;
  size_t size;
  const char *extension;
  image_settings settings;
  /* Those to cook mipmaps for. With none, the likeliest are cooked. */
  const image_use *uses;
  int use_count;
  bool is_embedded; /* its bytes are kept too, as HASH.source, for the editor to extract */
} image_source;

/* Images go beside this cooked file from now on. */
void image_set_output(const char *path);

/* From the options `compression`, `max_size` and `directx_normals`. */
image_settings image_settings_of_options(void);

/* Cooks what is not there already, and adds the image to the description's open array. */
bool image_cook(const image_source *source, json *description);
