/* A cooked image as all the textures that show it share it. It holds no pixels: each form is read
   from its file as it goes to the GPU. */
#pragma once

#include "image/form.h"
#include "resource/pixel_cache.h"
#include "resource/upload.h"

typedef struct shared_form {
  image_form form;
  uint32_t users;
  image_upload gpu;
  struct shared_form *next;
} shared_form;

typedef struct shared_image {
  char *path;
  image_info info;
  uint32_t users;
  shared_form *forms;
  bool is_cooked[FORM_COUNT]; /* the form's file was found whole */
  bool is_damaged;            /* it could not be read, and has not been taken since */
  cached_pixels exact;
} shared_image;

/* NULL if no texture has it. */
shared_image *shared_image_find(const char *path);
/* Each call that takes is matched by one that releases, which does nothing with NULL. */
shared_image *shared_image_take(const char *path, const image_info *info);
void shared_image_release(shared_image *self);
shared_form *shared_form_take(shared_image *image, image_form form);
void shared_form_release(shared_image *image, shared_form *self);

ll_storage shared_image_storage(const shared_image *self, image_form form);

/* Whether its upload found no files to read, so that a plain colour stands for it. */
bool shared_form_is_unreadable(const shared_form *self);
/* Uploads it if need be. In a warm-up ahead, the result may only be described. */
gpu_image shared_form_upload(const shared_image *image, shared_form *self);
/* Before the window closes. */
void shared_images_unload(void);
