/* Writing a bundle at the end of a copy of the player. */
#include "base/error.h"
#include "bundle/bundle.h"
#include "platform/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

struct ll_bundle_writer {
  FILE *file;
  ZSTD_CCtx *compressor;
  char *names;
  size_t names_size;
  bundle_entry *table;
  size_t count;
};

ll_bundle_writer *ll_bundle_start(const char *path) {
  FILE *file = file_append(path);
  if (!file) {
    fail(LL_FAILED, "%s", strerror(errno));
    return NULL;
  }
  ll_bundle_writer *self = allocate(1, sizeof *self);
  *self = (ll_bundle_writer){.file = file, .compressor = ZSTD_createCCtx()};
  ZSTD_CCtx_setParameter(self->compressor, ZSTD_c_checksumFlag, 1);
  return self;
}

static void add_entry(ll_bundle_writer *self, const char *name, size_t stored_size, size_t size) {
  self->table = reallocate(self->table, self->count + 1, sizeof *self->table);
  self->table[self->count++] =
      (bundle_entry){self->names_size, ftell(self->file), stored_size, size};

  size_t length = strlen(name) + 1;
  self->names = reallocate(self->names, self->names_size + length, 1);
  memcpy(self->names + self->names_size, name, length);
  self->names_size += length;
}

ll_status ll_bundle_add(ll_bundle_writer *writer, const char *name, const char *bytes, size_t size,
                        bool streamed) {
  if (writer->count && strcmp(writer->names + writer->table[writer->count - 1].name, name) >= 0) {
    return fail(LL_INVALID, "%s is out of order", name);
  }

  /* Compressing fails, for lack of room, where it would save nothing. */
  char *packed = streamed || !size ? NULL : reallocate(NULL, size, 1);
  size_t packed_size =
      packed ? ZSTD_compress2(writer->compressor, packed, size - 1, bytes, size) : 0;
  bool is_packed = packed && !ZSTD_isError(packed_size);
  size_t stored_size = is_packed ? packed_size : size;

  add_entry(writer, name, stored_size, size);
  bool written = fwrite(is_packed ? packed : bytes, 1, stored_size, writer->file) == stored_size;
  ll_status status = written ? LL_OK : fail(LL_FAILED, "%s", strerror(errno));
  free(packed);
  return status;
}

ll_status ll_bundle_finish(ll_bundle_writer *writer) {
  /* The table is read where it lies, so it is aligned. */
  size_t start = ftell(writer->file);
  size_t table_start = ((start + writer->names_size + 7) & ~(size_t)7) - start;
  size_t size = table_start + writer->count * sizeof *writer->table;
  char *index = allocate(size + 1, 1);
  if (writer->count) {
    memcpy(index, writer->names, writer->names_size);
    memcpy(index + table_start, writer->table, size - table_start);
  }

  bundle_trailer trailer = {
      start, start + table_start, writer->count, XXH3_64bits(index, size), {0}};
  memcpy(trailer.magic, BUNDLE_MAGIC, sizeof trailer.magic);
  fwrite(index, 1, size, writer->file);
  fwrite(&trailer, sizeof trailer, 1, writer->file);
  bool failed = ferror(writer->file);
  failed |= fclose(writer->file) != 0;
  ll_status status = failed ? fail(LL_FAILED, "%s", strerror(errno)) : LL_OK;

  ZSTD_freeCCtx(writer->compressor);
  free(index);
  free(writer->names);
  free(writer->table);
  free(writer);
  return status;
}
