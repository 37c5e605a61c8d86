/* Cooking the forms of an image that the importer did not foresee. */
#include "resource/form_cooking.h"

#include "image/mipmap_file.h"
#include "platform/thread.h"

#include <string.h>

enum {
  LOCK_COUNT = 256
};

/* Whoever else wants a form that is being made waits, and then finds its file. */
static mutex *lock_of(const char *image, image_form form) {
  static mutex locks[LOCK_COUNT];
  return &locks[(ll_hash(image, strlen(image)) + form) % LOCK_COUNT];
}

static bool make(const char *image, const image_info *info, image_form form, mipmaps *levels) {
  bitmap exact = image_read_pixels(image, info);
  if (!exact.pixels) {
    return false;
  }
  *levels = mipmaps_make(info, form, exact, mipmaps_count(info));
  if (!ll_bundle_kind(image)) {
    mipmaps_save(image, info, form, levels);
  }
  return true;
}

bool form_cook(const char *image, const image_info *info, image_form form) {
  mipmaps levels = {0};
  mutex *lock = lock_of(image, form);
  mutex_lock(lock);
  bool cooked = mipmaps_are_cooked(image, form) || make(image, info, form, &levels);
  mutex_unlock(lock);
  mipmaps_free(&levels);
  return cooked;
}

bool form_obtain(const char *image, const image_info *info, image_form form, mipmaps *levels) {
  if (mipmaps_read(image, info, form, levels)) {
    return true;
  }
  mutex *lock = lock_of(image, form);
  mutex_lock(lock);
  bool found = mipmaps_read(image, info, form, levels) || make(image, info, form, levels);
  mutex_unlock(lock);
  return found;
}
