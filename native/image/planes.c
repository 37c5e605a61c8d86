/* zstd over planes. */
#include "image/planes.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum {
  NOISY_LEVEL = 1,
  NOISY_SHORTEST_MATCH = 7
};

void packed_add(packed *out, const void *bytes, size_t size) {
  out->bytes = reallocate(out->bytes, out->size + size, 1);
  memcpy(out->bytes + out->size, bytes, size);
  out->size += size;
}

uint8_t unpacking_take_byte(unpacking *in) {
  if (in->size == 0) {
    return 0;
  }
  in->size--;
  return (uint8_t)*in->bytes++;
}

void planes_pack(packed *out, const uint8_t *planes, const size_t *lengths, int count, bool noisy) {
  size_t total = 0, room = 0;
  for (int plane = 0; plane < count; plane++) {
    total += lengths[plane];
    room += ZSTD_compressBound(lengths[plane]);
  }

  ZSTD_CCtx *compressor = checked_memory(ZSTD_createCCtx());
  ZSTD_CCtx_setPledgedSrcSize(compressor, total);
  if (noisy) {
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, NOISY_LEVEL);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_minMatch, NOISY_SHORTEST_MATCH);
  }

  ZSTD_outBuffer output = {.size = out->size + room, .pos = out->size};
  output.dst = reallocate(out->bytes, output.size, 1);
  for (int plane = 0; plane < count; plane++) {
    /* Flushing gives the next plane codes of its own. With this much room, only memory can lack. */
    ZSTD_inBuffer input = {planes, lengths[plane], 0};
    planes += lengths[plane];
    ZSTD_EndDirective end = plane + 1 < count ? ZSTD_e_flush : ZSTD_e_end;
    checked_memory(ZSTD_compressStream2(compressor, &output, &input, end) ? NULL : output.dst);
  }
  ZSTD_freeCCtx(compressor);
  *out = (packed){output.dst, output.pos};
}

uint8_t *planes_unpack(unpacking *in, size_t size) {
  size_t length = ZSTD_findFrameCompressedSize(in->bytes, in->size);
  if (!ZSTD_isError(length) && ZSTD_getFrameContentSize(in->bytes, length) == size) {
    uint8_t *planes = reallocate(NULL, size, 1);
    if (ZSTD_decompress(planes, size, in->bytes, length) == size) {
      *in = (unpacking){in->bytes + length, in->size - length};
      return planes;
    }
    free(planes);
  }
  fail(LL_FAILED, "the cooked file is damaged: an image cannot be unpacked");
  return NULL;
}
