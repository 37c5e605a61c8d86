/* Decoding images: Radiance HDR with stb, and the common types with SDL2_image, whose PNG reader
   checks what stb's does not. Both make up the end of a file that is cut short, so reads are
   watched. */
#include "import/image_decoding.h"

#include "base/error.h"
#include "import/image_exr.h"
#include "import/image_tiff.h"

#include <SDL_image.h>
#include <limits.h>
#include <stb/stb_image.h>

enum {
  PNG_FIRST_BYTE = 0x89,
  JPEG_FIRST_BYTE = 0xff,
  TGA_DESCRIPTOR_AT = 17,
  TGA_ALPHA_BITS = 0x0f,
};

typedef struct watched {
  SDL_RWops *memory;
  bool ran_out; /* since the last seek, which follows each probe for a format */
} watched;

static watched *watched_of(SDL_RWops *stream) {
  return stream->hidden.unknown.data1;
}

static Sint64 measure(SDL_RWops *stream) {
  return SDL_RWsize(watched_of(stream)->memory);
}

static Sint64 seek(SDL_RWops *stream, Sint64 offset, int whence) {
  watched *self = watched_of(stream);
  self->ran_out = self->ran_out && whence != RW_SEEK_SET;
  return SDL_RWseek(self->memory, offset, whence);
}

static size_t read_items(SDL_RWops *stream, void *items, size_t size, size_t count) {
  watched *self = watched_of(stream);
  size_t done = SDL_RWread(self->memory, items, size, count);
  self->ran_out = self->ran_out || (done == 0 && size > 0 && count > 0);
  return done;
}

static int read_for_stb(void *stream, char *bytes, int size) {
  return (int)read_items(stream, bytes, 1, size);
}

static void skip_for_stb(void *stream, int count) {
  seek(stream, count, RW_SEEK_CUR);
}

static int ended_for_stb(void *stream) {
  return SDL_RWtell((SDL_RWops *)stream) >= measure(stream);
}

/* Gives up on what was decoded if it is missing (for `reason`) or partly made up. */
static bitmap checked(bitmap picture, SDL_RWops *stream, const char *reason) {
  if (!picture.pixels) {
    fail(LL_FAILED, "the image is damaged, cut short or of an unknown type (%s)", reason);
  } else if (watched_of(stream)->ran_out) {
    fail(LL_FAILED, "the image is cut short");
  } else if (bitmap_size_fits(picture.width, picture.height)) {
    return picture;
  }
  free(picture.pixels);
  return (bitmap){0};
}

static bitmap decode_floats(SDL_RWops *stream) {
  static const stbi_io_callbacks calls = {read_for_stb, skip_for_stb, ended_for_stb};
  bitmap picture = {.depth = DEPTH_FLOAT};
  picture.pixels = stbi_loadf_from_callbacks(&calls, stream, &picture.width, &picture.height, NULL,
                                             BITMAP_CHANNELS);
  return checked(picture, stream, stbi_failure_reason());
}

/* SDL2_image takes a grey PNG with a transparent shade for 16-bit colour, and CMYK for RGBA. */
static bool is_misread(const SDL_Surface *decoded, const unsigned char *bytes) {
  int pixel_size = decoded->format->BytesPerPixel;
  return (bytes[0] == PNG_FIRST_BYTE && pixel_size == 2) ||
         (bytes[0] == JPEG_FIRST_BYTE && pixel_size == 4);
}

static bitmap decode_with_stb(SDL_RWops *stream, const unsigned char *bytes, int32_t depth) {
  bitmap picture = {.depth = depth};
  int size = (int)measure(stream), *width = &picture.width, *height = &picture.height;
  if (depth == DEPTH_16) {
    picture.pixels = stbi_load_16_from_memory(bytes, size, width, height, NULL, BITMAP_CHANNELS);
  } else {
    picture.pixels = stbi_load_from_memory(bytes, size, width, height, NULL, BITMAP_CHANNELS);
  }
  return checked(picture, stream, stbi_failure_reason());
}

/* A TGA that declares no alpha may pad its pixels with zeros, or may hold real alpha anyway. */
static void ignore_padding(SDL_Surface *rgba, const unsigned char *bytes, const char *extension) {
  if (SDL_strcasecmp(extension, "tga") != 0 || (bytes[TGA_DESCRIPTOR_AT] & TGA_ALPHA_BITS)) {
    return;
  }
  SDL_Color *pixels = rgba->pixels;
  int count = rgba->w * rgba->h;
  for (int index = 0; index < count; index++) {
    if (pixels[index].a != 0) {
      return;
    }
  }
  for (int index = 0; index < count; index++) {
    pixels[index].a = SDL_ALPHA_OPAQUE;
  }
}

static bitmap decode_common(SDL_RWops *stream, const unsigned char *bytes, const char *extension) {
  SDL_Surface *decoded = IMG_LoadTyped_RW(stream, 0, extension);
  bool is_deep = decoded && stbi_is_16_bit_from_memory(bytes, (int)measure(stream));
  if (is_deep || (decoded && is_misread(decoded, bytes))) {
    SDL_FreeSurface(decoded);
    return decode_with_stb(stream, bytes, is_deep ? DEPTH_16 : DEPTH_8);
  }
  SDL_Surface *rgba = decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
  SDL_FreeSurface(decoded);

  bitmap picture = {0};
  if (rgba) {
    ignore_padding(rgba, bytes, extension);
    picture = bitmap_copy(&(bitmap){rgba->w, rgba->h, DEPTH_8, rgba->pixels});
  }
  SDL_FreeSurface(rgba);
  return checked(picture, stream, SDL_GetError());
}

bitmap image_decode(const unsigned char *bytes, size_t size, const char *extension) {
  if (size == 0 || size > INT_MAX) {
    fail(LL_FAILED, "the image is empty or over 2 GB");
    return (bitmap){0};
  }
  if (exr_is_in(bytes, size)) {
    return exr_decode(bytes, size);
  }
  if (tiff_is_in(bytes, size)) {
    return tiff_decode(bytes, size);
  }

  /* The header alone shows an image that is too large, before any memory is spent on it. */
  int width;
  int height;
  if (stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) &&
      !bitmap_size_fits(width, abs(height))) {
    return (bitmap){0};
  }

  watched state = {.memory = SDL_RWFromConstMem(bytes, (int)size)};
  SDL_RWops stream = {.size = measure, .seek = seek, .read = read_items};
  stream.hidden.unknown.data1 = &state;
  bitmap picture = stbi_is_hdr_from_memory(bytes, (int)size)
                       ? decode_floats(&stream)
                       : decode_common(&stream, bytes, extension);
  SDL_RWclose(state.memory);
  return picture;
}
