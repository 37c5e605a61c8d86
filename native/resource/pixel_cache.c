/* The exact pixels of the cooked images that scripts read. */
#include "resource/pixel_cache.h"

#include "base/error.h"

#include <stdlib.h>

enum {
  BUDGET = 128 << 20,
  MOST_DECODINGS = 12
};

typedef struct cached_row {
  void *kept;
  bool was_read;
} cached_row;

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
  for (int32_t y = 0; oldest->decodings > 1 && y < oldest->row_count; y++) {
    if (oldest->rows[y].was_read && !oldest->rows[y].kept) {
      bitmap row = row_of(&oldest->whole, y);
      oldest->rows[y].kept = bitmap_copy(&row).pixels;
    }
  }
  free_whole(oldest);
}

static bool decode(cached_pixels *self, const char *path, const image_info *info) {
  size_t size = size_of(&(bitmap){info->width, info->height, info->depth, NULL});
  while (trimmable && trimmable_bytes + size > BUDGET) {
    trim_oldest();
  }
  self->whole = image_read_pixels(path, info);
  if (self->whole.pixels && ++self->decodings < MOST_DECODINGS) {
    self->next = trimmable;
    trimmable = self;
    trimmable_bytes += size;
  }
  return self->whole.pixels != NULL;
}

bool cached_pixels_has_row(const cached_pixels *self, int32_t y) {
  return self->whole.pixels || (self->rows && self->rows[y].kept);
}

bitmap cached_pixels_row(cached_pixels *self, const char *path, const image_info *info, int32_t y) {
  if (!self->rows) {
    self->rows = allocate(info->height, sizeof *self->rows);
    self->row_count = info->height;
  }
  cached_row *row = &self->rows[y];
  if (row->kept) {
    return (bitmap){info->width, 1, info->depth, row->kept};
  }
  if (!self->whole.pixels && !decode(self, path, info)) {
    return (bitmap){0};
  }
  row->was_read = true;
  self->last_use = ++uses;
  return row_of(&self->whole, y);
}

void cached_pixels_release(cached_pixels *self) {
  free_whole(self);
  for (int32_t y = 0; y < self->row_count; y++) {
    free(self->rows[y].kept);
  }
  free(self->rows);
  *self = (cached_pixels){0};
}
