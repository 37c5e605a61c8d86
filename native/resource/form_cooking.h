/* Cooking the forms of an image that the importer did not foresee. Any thread may call these, and
   each fails, with the error set, only if the image itself cannot be read. */
#pragma once

#include "image/mipmaps.h"

/* Makes the form's file unless it is there. One that cannot be written is no error. */
bool form_cook(const char *image, const image_info *info, image_form form);
/* The form's levels, from its file or else made now. */
bool form_obtain(const char *image, const image_info *info, image_form form, mipmaps *levels);
