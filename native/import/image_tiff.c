/* Decoding TIFF files, by libtiff. Its own conversion to RGBA has 8 bits and multiplies by alpha,
   so that is left for palettes, CMYK and the like. */
#include "import/image_tiff.h"

#include "base/error.h"
#include "base/numbers.h"
#include "platform/files.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

typedef struct layout {
  uint32_t width, height;
  uint16_t bits, samples, sample_format, photometric, planar, orientation;
  uint16_t colors; /* the samples that come before any alpha */
  bool has_alpha, premultiplied;
} layout;

typedef struct stream {
  FILE *file;
  size_t size;
} stream;

static char first_problem[256];

static void note_problem(const char *module, const char *format, va_list arguments) {
  (void)module;
  if (!first_problem[0]) {
    vsnprintf(first_problem, sizeof first_problem, format, arguments);
  }
}

static tmsize_t read_bytes(thandle_t self, void *bytes, tmsize_t size) {
  return (tmsize_t)fread(bytes, 1, size, ((stream *)self)->file);
}

static toff_t seek(thandle_t self, toff_t offset, int whence) {
  FILE *file = ((stream *)self)->file;
  return fseek(file, (long)offset, whence) == 0 ? (toff_t)ftell(file) : (toff_t)-1;
}

static int close_stream(thandle_t self) {
  (void)self;
  return 0;
}

static toff_t measure(thandle_t self) {
  return ((stream *)self)->size;
}

static layout read_layout(TIFF *file) {
  layout self = {.photometric = PHOTOMETRIC_MINISBLACK};
  TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &self.width);
  TIFFGetField(file, TIFFTAG_IMAGELENGTH, &self.height);
  TIFFGetField(file, TIFFTAG_PHOTOMETRIC, &self.photometric);
  TIFFGetFieldDefaulted(file, TIFFTAG_BITSPERSAMPLE, &self.bits);
  TIFFGetFieldDefaulted(file, TIFFTAG_SAMPLESPERPIXEL, &self.samples);
  TIFFGetFieldDefaulted(file, TIFFTAG_SAMPLEFORMAT, &self.sample_format);
  TIFFGetFieldDefaulted(file, TIFFTAG_PLANARCONFIG, &self.planar);
  TIFFGetFieldDefaulted(file, TIFFTAG_ORIENTATION, &self.orientation);

  uint16_t extra_count = 0, *extras = NULL;
  TIFFGetFieldDefaulted(file, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
  self.colors = self.photometric == PHOTOMETRIC_RGB ? ALPHA : 1;
  self.has_alpha = self.samples > self.colors;
  self.premultiplied = extra_count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
  return self;
}

static bool has_plain_samples(const layout *self) {
  bool is_grey =
      self->photometric == PHOTOMETRIC_MINISBLACK || self->photometric == PHOTOMETRIC_MINISWHITE;
  bool is_real = self->sample_format == SAMPLEFORMAT_IEEEFP;
  return (is_grey || self->photometric == PHOTOMETRIC_RGB) && self->samples >= self->colors &&
         self->sample_format <= SAMPLEFORMAT_VOID &&
         (self->bits == 16 || self->bits == 32 || self->bits == (is_real ? 64 : 8));
}

static double from_half(uint16_t half) {
  int exponent = half >> 10 & 0x1f, fraction = half & 0x3ff;
  double size = exponent ? ldexp(fraction + 0x400, exponent - 25) : ldexp(fraction, -24);
  return half & 0x8000 ? -size : size;
}

/* Signed numbers are measurements, such as heights in metres, so they are kept as they are. */
static double sample_at(const layout *self, const void *samples, size_t index) {
  bool is_real = self->sample_format == SAMPLEFORMAT_IEEEFP;
  bool is_signed = self->sample_format == SAMPLEFORMAT_INT;
  switch (self->bits) {
  case 8:
    return is_signed ? ((const int8_t *)samples)[index]
                     : ((const uint8_t *)samples)[index] / (double)UINT8_MAX;
  case 16:
    return is_real     ? from_half(((const uint16_t *)samples)[index])
           : is_signed ? ((const int16_t *)samples)[index]
                       : ((const uint16_t *)samples)[index] / (double)UINT16_MAX;
  case 32:
    return is_real     ? (double)((const float *)samples)[index]
           : is_signed ? (double)((const int32_t *)samples)[index]
                       : ((const uint32_t *)samples)[index] / (double)UINT32_MAX;
  default:
    return ((const double *)samples)[index];
  }
}

/* A strip or a tile, of all the samples or of one. */
typedef struct piece {
  uint32_t left, top, width, height;
  uint16_t first_sample, samples;
  void *bytes;
} piece;

static void place(const layout *self, const piece *part, const bitmap *picture) {
  int wanted = MIN(part->samples, self->colors + self->has_alpha - part->first_sample);
  for (uint32_t y = 0; y < MIN(part->height, self->height - part->top); y++) {
    for (uint32_t x = 0; x < MIN(part->width, self->width - part->left); x++) {
      size_t from = ((size_t)y * part->width + x) * part->samples;
      size_t pixel = (size_t)(part->top + y) * self->width + part->left + x;
      for (int index = 0; index < wanted; index++) {
        int sample = part->first_sample + index;
        bitmap_set(picture, pixel, sample < self->colors ? sample : ALPHA,
                   sample_at(self, part->bytes, from + index));
      }
    }
  }
}

static bool read_piece(TIFF *file, const piece *part) {
  if (TIFFIsTiled(file)) {
    return TIFFReadTile(file, part->bytes, part->left, part->top, 0, part->first_sample) >= 0;
  }
  uint32_t strip = TIFFComputeStrip(file, part->top, part->first_sample);
  return TIFFReadEncodedStrip(file, strip, part->bytes, -1) >= 0;
}

static bool read_samples(TIFF *file, const layout *self, const bitmap *picture) {
  piece part = {.width = self->width,
                .samples = self->planar == PLANARCONFIG_SEPARATE ? 1 : self->samples};
  TIFFGetFieldDefaulted(file, TIFFTAG_ROWSPERSTRIP, &part.height);
  part.height = MIN(part.height, self->height);
  if (TIFFIsTiled(file)) {
    TIFFGetField(file, TIFFTAG_TILEWIDTH, &part.width);
    TIFFGetField(file, TIFFTAG_TILELENGTH, &part.height);
  }
  if (!bitmap_size_fits(part.width, part.height)) {
    return false;
  }

  part.bytes = allocate((size_t)part.width * part.height, part.samples * self->bits / CHAR_BIT);
  bool whole = true;
  for (; part.first_sample < self->colors + self->has_alpha; part.first_sample += part.samples) {
    for (part.top = 0; whole && part.top < self->height; part.top += part.height) {
      for (part.left = 0; whole && part.left < self->width; part.left += part.width) {
        whole = read_piece(file, &part);
        place(self, &part, picture);
      }
    }
  }
  free(part.bytes);
  return whole;
}

/* Makes RGBA of the samples that were placed. */
static void complete(const layout *self, const bitmap *picture) {
  for (size_t pixel = 0; pixel < bitmap_count(picture); pixel++) {
    double alpha = self->has_alpha ? bitmap_get(picture, pixel, ALPHA) : 1;
    for (int channel = BLUE; channel >= RED; channel--) {
      double value = bitmap_get(picture, pixel, channel < self->colors ? channel : RED);
      value = self->premultiplied && alpha > 0 ? value / alpha : value;
      bitmap_set(picture, pixel, channel,
                 self->photometric == PHOTOMETRIC_MINISWHITE ? 1 - value : value);
    }
    bitmap_set(picture, pixel, ALPHA, alpha);
  }
}

/* Takes over a picture whose rows are as the file stores them. */
static bitmap upright(bitmap stored, int orientation) {
  if (orientation <= ORIENTATION_TOPLEFT || orientation > ORIENTATION_LEFTBOT) {
    return stored;
  }
  bool turned = orientation >= ORIENTATION_LEFTTOP;
  int corner = orientation - (turned ? ORIENTATION_LEFTTOP - ORIENTATION_TOPLEFT : 0);
  bool from_right = corner == ORIENTATION_TOPRIGHT || corner == ORIENTATION_BOTRIGHT;
  bool from_bottom = corner >= ORIENTATION_BOTRIGHT;

  bitmap picture = bitmap_create(turned ? stored.height : stored.width,
                                 turned ? stored.width : stored.height, stored.depth);
  size_t size = bitmap_pixel_size(&stored);
  char *next = picture.pixels;
  for (int32_t y = 0; y < picture.height; y++) {
    for (int32_t x = 0; x < picture.width; x++, next += size) {
      size_t across = from_right ? picture.width - 1 - x : x;
      size_t down = from_bottom ? picture.height - 1 - y : y;
      size_t from = turned ? across * stored.width + down : down * stored.width + across;
      memcpy(next, (const char *)stored.pixels + from * size, size);
    }
  }
  free(stored.pixels);
  return picture;
}

static int32_t depth_of(const layout *self) {
  if (!has_plain_samples(self)) {
    return DEPTH_8;
  }
  bool is_whole =
      self->sample_format != SAMPLEFORMAT_IEEEFP && self->sample_format != SAMPLEFORMAT_INT;
  return is_whole && self->bits <= 16 ? self->bits / CHAR_BIT : DEPTH_FLOAT;
}

static bitmap refuse(void) {
  fail(LL_FAILED, "the TIFF image cannot be read (%s)", first_problem);
  return (bitmap){0};
}

static bitmap read_page(TIFF *file) {
  layout page = read_layout(file);
  if (!bitmap_size_fits(page.width, page.height)) {
    return (bitmap){0};
  }

  bitmap picture = bitmap_create((int32_t)page.width, (int32_t)page.height, depth_of(&page));
  bool is_plain = has_plain_samples(&page);
  if (is_plain ? !read_samples(file, &page, &picture)
               : !TIFFReadRGBAImageOriented(file, page.width, page.height, picture.pixels,
                                            page.orientation, true)) {
    free(picture.pixels);
    return refuse();
  }
  if (is_plain) {
    complete(&page, &picture);
  }
  return upright(picture, page.orientation);
}

bool tiff_is_in(const unsigned char *bytes, size_t size) {
  static const char SIGNATURES[][4] = {"II*", {'M', 'M', 0, '*'}, "II+", {'M', 'M', 0, '+'}};
  bool found = false;
  for (size_t index = 0; index < sizeof SIGNATURES / sizeof *SIGNATURES; index++) {
    found |=
        size >= sizeof *SIGNATURES && memcmp(bytes, SIGNATURES[index], sizeof *SIGNATURES) == 0;
  }
  return found;
}

bitmap tiff_decode(const unsigned char *bytes, size_t size) {
  first_problem[0] = '\0';
  TIFFSetErrorHandler(note_problem);
  TIFFSetWarningHandler(NULL);

  stream source = {checked_memory(file_read_memory(bytes, size)), size};
  TIFF *file = TIFFClientOpen("the file", "rm", &source, read_bytes, read_bytes, seek, close_stream,
                              measure, NULL, NULL);
  bitmap picture = file ? read_page(file) : refuse();
  if (file) {
    TIFFClose(file);
  }
  fclose(source.file);
  return picture;
}
