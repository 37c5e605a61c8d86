/* Decoding images: Radiance HDR with stb, and the rest with SDL2_image, whose PNG reader checks
   what stb's does not. Both make up the end of a file that is cut short, so reads are watched. */
#include "import/image.h"

#include "base/error.h"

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

static bool fits(int width, int height) {
  if (width < 1 || height < 1 || width > LL_TEXTURE_MAX_SIZE || height > LL_TEXTURE_MAX_SIZE) {
    fail(LL_FAILED, "the image is %dx%d; a texture is 1 to %d pixels a side", width, height,
         LL_TEXTURE_MAX_SIZE);
    return false;
  }
  return true;
}

/* Adds what was decoded, unless it is NULL (for `reason`) or partly made up. */
static uint32_t add(cooked_writer *writer, SDL_RWops *stream, const ll_texture_desc *image,
                    const char *reason) {
  if (!image->pixels) {
    fail(LL_FAILED, "the image is damaged, cut short or of an unknown type (%s)", reason);
    return 0;
  }
  if (watched_of(stream)->ran_out) {
    fail(LL_FAILED, "the image is cut short");
    return 0;
  }
  return fits(image->width, image->height) ? cooked_add_image(writer, image) : 0;
}

static uint32_t cook_floats(cooked_writer *writer, SDL_RWops *stream) {
  static const stbi_io_callbacks calls = {read_for_stb, skip_for_stb, ended_for_stb};
  ll_texture_desc image = {.format = LL_FORMAT_FLOAT};
  float *pixels = stbi_loadf_from_callbacks(&calls, stream, &image.width, &image.height, NULL, 4);
  image.pixels = pixels;

  uint32_t section = add(writer, stream, &image, stbi_failure_reason());
  stbi_image_free(pixels);
  return section;
}

/* SDL2_image takes a grey PNG with a transparent shade for 16-bit colour, and CMYK for RGBA. */
static bool is_misread(const SDL_Surface *decoded, const unsigned char *bytes) {
  int pixel_size = decoded->format->BytesPerPixel;
  return (bytes[0] == PNG_FIRST_BYTE && pixel_size == 2) ||
         (bytes[0] == JPEG_FIRST_BYTE && pixel_size == 4);
}

static uint32_t cook_with_stb(cooked_writer *writer, SDL_RWops *stream,
                              const unsigned char *bytes) {
  ll_texture_desc image = {0};
  stbi_uc *pixels =
      stbi_load_from_memory(bytes, (int)measure(stream), &image.width, &image.height, NULL, 4);
  image.pixels = pixels;

  uint32_t section = add(writer, stream, &image, stbi_failure_reason());
  stbi_image_free(pixels);
  return section;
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

static uint32_t cook_bytes(cooked_writer *writer, SDL_RWops *stream, const unsigned char *bytes,
                           const char *extension) {
  SDL_Surface *decoded = IMG_LoadTyped_RW(stream, 0, extension);
  if (decoded && is_misread(decoded, bytes)) {
    SDL_FreeSurface(decoded);
    return cook_with_stb(writer, stream, bytes);
  }
  SDL_Surface *rgba = decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
  SDL_FreeSurface(decoded);

  ll_texture_desc image = {0};
  if (rgba) {
    ignore_padding(rgba, bytes, extension);
    image = (ll_texture_desc){.width = rgba->w, .height = rgba->h, .pixels = rgba->pixels};
  }
  uint32_t section = add(writer, stream, &image, SDL_GetError());
  SDL_FreeSurface(rgba);
  return section;
}

uint32_t image_cook(cooked_writer *writer, const unsigned char *bytes, size_t size,
                    const char *extension) {
  if (size == 0 || size > INT_MAX) {
    fail(LL_FAILED, "the image is empty or over 2 GB");
    return 0;
  }

  /* The header alone shows an image that is too large, before any memory is spent on it. */
  int width;
  int height;
  if (stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) && !fits(width, abs(height))) {
    return 0;
  }

  watched state = {.memory = SDL_RWFromConstMem(bytes, (int)size)};
  SDL_RWops stream = {.size = measure, .seek = seek, .read = read_items};
  stream.hidden.unknown.data1 = &state;
  uint32_t section = stbi_is_hdr_from_memory(bytes, (int)size)
                         ? cook_floats(writer, &stream)
                         : cook_bytes(writer, &stream, bytes, extension);
  SDL_RWclose(state.memory);
  return section;
}
