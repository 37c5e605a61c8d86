/* Keeping a JPEG file as it is coded. */
#include "import/image_jpeg.h"

#include "base/error.h"
#include "image/jpeg.h"
#include "platform/files.h"

#include <stdlib.h>

static bool copy(j_decompress_ptr reader, j_compress_ptr writer, const unsigned char *bytes,
                 size_t size, FILE *out) {
  if (setjmp(((jpeg_errors *)reader->err)->escape)) {
    return false;
  }
  jpeg_create_decompress(reader);
  jpeg_create_compress(writer);
  jpeg_mem_src(reader, bytes, size);
  jpeg_read_header(reader, TRUE);
  if (!bitmap_size_fits(reader->image_width, reader->image_height)) {
    return false;
  }

  jvirt_barray_ptr *coefficients = jpeg_read_coefficients(reader);
  jpeg_copy_critical_parameters(reader, writer);
  writer->optimize_coding = TRUE;
  if (reader->progressive_mode) {
    jpeg_simple_progression(writer); /* Otherwise it would grow by a tenth. */
  }
  jpeg_stdio_dest(writer, out);
  jpeg_write_coefficients(writer, coefficients);
  jpeg_finish_compress(writer);
  return true;
}

bitmap jpeg_strip(const unsigned char *bytes, size_t size, packed *stripped) {
  jpeg_errors errors;
  struct jpeg_decompress_struct reader = {.err = jpeg_catch_errors(&errors)};
  struct jpeg_compress_struct writer = {.err = reader.err};
  FILE *out = checked_memory(file_write_memory(&stripped->bytes, &stripped->size));
  bool copied = copy(&reader, &writer, bytes, size, out);
  fclose(out);

  int32_t width = (int32_t)reader.image_width, height = (int32_t)reader.image_height;
  jpeg_destroy_compress(&writer);
  jpeg_destroy_decompress(&reader);
  bitmap picture =
      copied ? jpeg_decode(stripped->bytes, stripped->size, width, height) : (bitmap){0};
  if (!picture.pixels) {
    free(stripped->bytes);
    *stripped = (packed){0};
  }
  return picture;
}
