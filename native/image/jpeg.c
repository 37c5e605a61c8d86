/* Decoding JPEG files, by libjpeg. */
#include "image/jpeg.h"

#include "base/error.h"

#include <jerror.h>
#include <stdlib.h>

static void escape(j_common_ptr codec) {
  longjmp(((jpeg_errors *)codec->err)->escape, 1);
}

static void on_message(j_common_ptr codec, int level) {
  (void)level;
  if (codec->err->msg_code == JWRN_JPEG_EOF) {
    escape(codec);
  }
}

struct jpeg_error_mgr *jpeg_catch_errors(jpeg_errors *self) {
  jpeg_std_error(&self->manager);
  self->manager.error_exit = escape;
  self->manager.emit_message = on_message;
  return &self->manager;
}

static bool decode(j_decompress_ptr decoder, const void *bytes, size_t size, const bitmap *into) {
  if (setjmp(((jpeg_errors *)decoder->err)->escape)) {
    return false;
  }
  jpeg_create_decompress(decoder);
  jpeg_mem_src(decoder, bytes, size);
  jpeg_read_header(decoder, TRUE);
  if ((int32_t)decoder->image_width != into->width ||
      (int32_t)decoder->image_height != into->height) {
    return false;
  }

  decoder->out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(decoder);
  while (decoder->output_scanline < decoder->output_height) {
    size_t first = (size_t)decoder->output_scanline * into->width;
    jpeg_read_scanlines(decoder, &(JSAMPROW){(JSAMPROW)into->pixels + first * BITMAP_CHANNELS}, 1);
  }
  return true;
}

bitmap jpeg_decode(const void *bytes, size_t size, int32_t width, int32_t height) {
  jpeg_errors errors;
  struct jpeg_decompress_struct decoder = {.err = jpeg_catch_errors(&errors)};
  bitmap picture = bitmap_create(width, height, DEPTH_8);
  if (!decode(&decoder, bytes, size, &picture)) {
    fail(LL_FAILED, "the JPEG image is damaged");
    free(picture.pixels);
    picture.pixels = NULL;
  }
  jpeg_destroy_decompress(&decoder);
  return picture;
}
