/* The exact pixels of the cooked images that scripts read. */
#include "resource/pixel_cache.h"

#include <stdlib.h>

enum {
  BUDGET = 256 << 20
};

static cached_pixels *trimmable;
static size_t trimmable_bytes;
static uint64_t uses;

static size_t size_of(const bitmap *picture) {
  return bitmap_count(picture) * bitmap_pixel_size(picture);
}

static bitmap row_of(const bitmap *whole, int32_t y) {
  bitmap row = {whole->width, 1, whole->depth, NULL};
  row.pixels = (char *)whole->pixels + y * size_of(&row);
  return row;
}

static void free_whole(cached_pixels *self) {
  for (cached_pixels **link = &trimmable; self->whole.pixels && *link; link = &(*link)->next) {
    if (*link == self) {
      *link = self->next;
      trimmable_bytes -= size_of(&self->whole);
      break;
    }
  }
  free(self->whole.pixels);
  self->whole.pixels = NULL;
}

static void trim_oldest(void) {
  cached_pixels *oldest = trimmable;
  for (cached_pixels *each = trimmable; each; each = each->next) {
    oldest = each->last_use < oldest->last_use ? each : oldest;
  }
  bitmap row = row_of(&oldest->whole, oldest->last_y);
  oldest->last_row = bitmap_copy(&row);
  free_whole(oldest);
}

static bool decode(cached_pixels *self, const char *path, const image_info *info) {
  size_t size = size_of(&(bitmap){info->width, info->height, info->depth, NULL});
  bool is_first_time = !self->last_row.pixels;
  while (is_first_time && trimmable && trimmable_bytes + size > BUDGET) {
    trim_oldest();
  }
  self->whole = image_read_pixels(path, info);
  if (!self->whole.pixels) {
    return false;
  }

  if (is_first_time) {
    self->next = trimmable;
    trimmable = self;
    trimmable_bytes += size;
  }
  free(self->last_row.pixels);
  self->last_row.pixels = NULL;
  return true;
}

bool cached_pixels_has_row(const cached_pixels *self, int32_t y) {
  return self->whole.pixels || (self->last_row.pixels && self->last_y == y);
}

bitmap cached_pixels_row(cached_pixels *self, const char *path, const image_info *info, int32_t y) {
  if (!cached_pixels_has_row(self, y) && !decode(self, path, info)) {
    return (bitmap){0};
  }
  self->last_y = y;
  self->last_use = ++uses;
  return self->whole.pixels ? row_of(&self->whole, y) : self->last_row;
}

void cached_pixels_release(cached_pixels *self) {
  free_whole(self);
  free(self->last_row.pixels);
  *self = (cached_pixels){0};
}
