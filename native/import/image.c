/* Cooking images into the files that all who use one share. */
#include "import/image.h"

#include "base/error.h"
#include "cooked/reader.h"
#include "cooked/writer.h"
#include "image/mipmap_file.h"
#include "image/pixel_packing.h"
#include "import/base/options.h"
#include "import/base/report.h"
#include "import/image_decoding.h"
#include "import/image_exr.h"
#include "import/image_jpeg.h"
#include "platform/files.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
  /* Raise it, with the importer's, when the same bytes and settings give other pixels or mipmaps.
   */
  IMAGE_VERSION = 3,
  SOURCE_SECTION = 1
};

typedef struct cooking {
  const image_source *source;
  char name[sizeof "0123456789abcdef"], path[PATH_MAX];
  image_info info;
  bitmap pixels; /* once they have been needed */
} cooking;

static const char *output;

void image_set_output(const char *path) {
  output = path;
}

image_settings image_settings_of_options(void) {
  const char *compression = option_text("compression", "");
  return (image_settings){.compression = strcmp(compression, "none") == 0     ? COMPRESSION_NONE
                                         : strcmp(compression, "always") == 0 ? COMPRESSION_ALWAYS
                                                                              : COMPRESSION_AUTO,
                          .max_size = (int32_t)option_number("max_size", 0),
                          .directx_normals = option_boolean("directx_normals", false)};
}

static void name_file(char path[PATH_MAX], const char *name, const char *extension) {
  int folder = (int)(strrchr(output, '/') - output);
  snprintf(path, PATH_MAX, "%.*s/%s%s", folder, output, name, extension);
}

static bool cook_pixels(cooking *self) {
  if (image_read_info(self->path, &self->info) && image_check_pixels(self->path)) {
    return true;
  }

  const image_source *source = self->source;
  packed stored = {0};
  self->pixels = jpeg_strip(source->bytes, source->size, &stored);
  bool is_jpeg = self->pixels.pixels != NULL;
  if (!is_jpeg) {
    self->pixels = image_decode(source->bytes, source->size, source->extension);
    if (!self->pixels.pixels) {
      return false;
    }
    pixels_pack(&stored, &self->pixels);
  }

  self->info = image_survey(&self->pixels, source->settings);
  self->info.flags |= is_jpeg ? IMAGE_JPEG : 0;
  self->info.flags |= exr_is_in(source->bytes, source->size) ? IMAGE_PREMULTIPLIED : 0;
  bool saved = image_save(self->path, &self->info, stored) == LL_OK;
  free(stored.bytes);
  return saved;
}

static bool cook_mipmaps(cooking *self, image_use use) {
  image_form form = form_for(&self->info, use);
  if (mipmaps_are_cooked(self->path, form)) {
    return true;
  }
  if (!self->pixels.pixels) {
    self->pixels = image_read_pixels(self->path, &self->info);
  }
  if (!self->pixels.pixels) {
    return false;
  }

  mipmaps levels =
      mipmaps_make(&self->info, form, bitmap_copy(&self->pixels), mipmaps_count(&self->info));
  bool saved = mipmaps_save(self->path, &self->info, form, &levels) == LL_OK;
  mipmaps_free(&levels);
  return saved;
}

static bool cook_uses(cooking *self) {
  if (self->source->use_count == 0) {
    int32_t purpose = self->info.flags & IMAGE_LIKE_NORMALS ? LL_USE_NORMAL : LL_USE_COLOR;
    return cook_mipmaps(self, (image_use){.purpose = purpose}) &&
           cook_mipmaps(self, (image_use){.purpose = purpose, .cutout = true});
  }

  bool cooked = true;
  for (int index = 0; cooked && index < self->source->use_count; index++) {
    cooked = cook_mipmaps(self, self->source->uses[index]);
  }
  return cooked;
}

/* Its description is the extension. */
static bool keep_source(const cooking *self) {
  char path[PATH_MAX];
  name_file(path, self->name, ".source");
  ll_cooked *kept = cooked_read_as(path, SOURCE_SECTION, LL_COOKED_IMAGE);
  if (kept) {
    ll_cooked_free(kept);
    return true;
  }
  cooked_writer writer = {0};
  cooked_add(&writer, LL_COOKED_IMAGE, self->source->bytes, self->source->size);
  return cooked_save(&writer, self->source->extension, path) == LL_OK;
}

bool image_cook(const image_source *source, json *description) {
  cooking self = {.source = source};
  uint64_t recipe = XXH3_64bits_withSeed(&source->settings, sizeof source->settings, IMAGE_VERSION);
  uint64_t hash = XXH3_64bits_withSeed(source->bytes, source->size, recipe);
  snprintf(self.name, sizeof self.name, "%016" PRIx64, hash);
  name_file(self.path, self.name, IMAGE_EXTENSION);

  /* Other importers with the same image wait for this one's result. */
  char locks[PATH_MAX];
  name_file(locks, "images", ".lock");
  FILE *lock = file_lock_number(locks, (uint32_t)hash);
  bool cooked =
      cook_pixels(&self) && cook_uses(&self) && (!source->is_embedded || keep_source(&self));
  if (lock) {
    fclose(lock);
  }

  free(self.pixels.pixels);
  if (cooked) {
    report_image(self.name);
    json_open(description, NULL, '{');
    json_string(description, "hash", self.name);
    json_boolean(description, "like_normals", self.info.flags & IMAGE_LIKE_NORMALS);
    json_close(description, '}');
  }
  return cooked;
}
