/* What an image's pixels and settings say of how to draw it. */
#include "import/image_survey.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum {
  MOST_SMALL_PIXELS = 256 * 256,
  MOST_PALETTE_PIXELS = 1024 * 1024,
  MOST_ART_PIXELS = 2048 * 2048,
  MOST_ART_COLORS = 256,
  MOST_ART_GREYS = 32, /* as even a photograph has no more than 256 */
  NORMAL_SAMPLES = 4096
};

static const double PALETTE_SHARE = 0.8, NORMAL_SHARE = 0.9, NORMAL_TOLERANCE = 0.15;

static uint32_t survey_channels(const bitmap *picture) {
  bool colored = false, transparent = false;
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    double red = colored ? 0 : bitmap_get(picture, pixel, RED);
    colored = colored || red != bitmap_get(picture, pixel, GREEN) ||
              red != bitmap_get(picture, pixel, BLUE);
    transparent = transparent || bitmap_get(picture, pixel, ALPHA) < 1;
  }
  return (colored ? 0 : IMAGE_GREY) | (transparent ? IMAGE_TRANSPARENT : 0) |
         (transparent && bitmap_has_blanks(picture) ? IMAGE_BLANKS : 0);
}

/* Swatches and ramps: nearly every pixel that shows is as the one to its left or above. A model
   stretches a few of them over a whole face, where the steps of compressed colours would show. */
static bool is_palette(const bitmap *picture) {
  if (bitmap_count(picture) > MOST_PALETTE_PIXELS) {
    return false;
  }
  const uint32_t *pixels = picture->pixels;
  size_t width = picture->width, shown = 0, repeats = 0;
  for (size_t pixel = width; pixel < bitmap_count(picture); pixel++) {
    if (bitmap_get(picture, pixel, ALPHA) > 0) {
      shown++;
      repeats += pixels[pixel] == pixels[pixel - 1] || pixels[pixel] == pixels[pixel - width];
    }
  }
  return (double)repeats >= PALETTE_SHARE * (double)shown;
}

/* Pixel art, however it is filtered. A block has four colours on a line, which smears it. */
static bool has_few_colors(const bitmap *picture, int most) {
  enum {
    SLOT_BITS = 10,
    SLOTS = 1 << SLOT_BITS
  };
  static const uint32_t GOLDEN_RATIO = 0x9e3779b9;
  uint32_t seen[SLOTS] = {0};
  const uint32_t *pixels = picture->pixels;
  int count = 0;
  for (size_t pixel = 0; pixel < bitmap_count(picture) && count <= most; pixel++) {
    uint32_t slot = pixels[pixel] * GOLDEN_RATIO >> (32 - SLOT_BITS);
    while (seen[slot] && seen[slot] != pixels[pixel]) {
      slot = (slot + 1) % SLOTS;
    }
    if (!seen[slot] && bitmap_get(picture, pixel, ALPHA) > 0) {
      seen[slot] = pixels[pixel];
      count++;
    }
  }
  return count <= most;
}

/* Directions of length 1, which point outwards on the whole. */
static bool is_like_normals(const bitmap *picture) {
  double across = 0, down = 0;
  int fitting = 0;
  for (size_t sample = 0; sample < NORMAL_SAMPLES; sample++) {
    size_t pixel = (bitmap_count(picture) - 1) * sample / NORMAL_SAMPLES;
    double x = bitmap_get(picture, pixel, RED) * 2 - 1;
    double y = bitmap_get(picture, pixel, GREEN) * 2 - 1;
    double z = bitmap_get(picture, pixel, BLUE) * 2 - 1;
    fitting += z > 0 && fabs(sqrt(x * x + y * y + z * z) - 1) < NORMAL_TOLERANCE;
    across += x / NORMAL_SAMPLES;
    down += y / NORMAL_SAMPLES;
  }
  return fitting >= NORMAL_SHARE * NORMAL_SAMPLES && hypot(across, down) < NORMAL_TOLERANCE;
}

static uint32_t choose_compression(const bitmap *picture, const image_info *info, int32_t setting) {
  uint32_t for_materials = IMAGE_MAP_COMPRESSED | IMAGE_COLOR_COMPRESSED;
  if (setting == COMPRESSION_ALWAYS) {
    return picture->depth == DEPTH_FLOAT ? 0 : for_materials | IMAGE_DATA_COMPRESSED;
  }
  bool is_large = info->drawn_width * info->drawn_height > MOST_SMALL_PIXELS;
  if (setting == COMPRESSION_NONE || !is_large || picture->depth != DEPTH_8 ||
      is_palette(picture)) {
    return 0;
  }

  int most_colors = info->flags & IMAGE_GREY ? MOST_ART_GREYS : MOST_ART_COLORS;
  if (bitmap_count(picture) > MOST_ART_PIXELS || !has_few_colors(picture, most_colors)) {
    return for_materials;
  }
  /* Masks and flat normal maps have few colours too, and the blocks for those serve them well. */
  return info->flags & (IMAGE_GREY | IMAGE_LIKE_NORMALS) ? IMAGE_MAP_COMPRESSED : 0;
}

image_info image_survey(const bitmap *picture, image_settings settings) {
  int32_t longest = MAX(picture->width, picture->height);
  int32_t allowed = settings.max_size > 0 ? MIN(settings.max_size, longest) : longest;
  image_info info = {.width = picture->width,
                     .height = picture->height,
                     .depth = picture->depth,
                     .drawn_width = MAX((picture->width * allowed + longest / 2) / longest, 1),
                     .drawn_height = MAX((picture->height * allowed + longest / 2) / longest, 1)};
  info.flags = survey_channels(picture) | (is_like_normals(picture) ? IMAGE_LIKE_NORMALS : 0) |
               (settings.directx_normals ? IMAGE_DIRECTX : 0);
  info.flags |= choose_compression(picture, &info, settings.compression);
  return info;
}
