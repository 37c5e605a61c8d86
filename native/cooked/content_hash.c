/* Content hashes. */
#include "base/error.h"
#include "platform/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

uint64_t ll_hash(const char *bytes, size_t size) {
  return XXH3_64bits(bytes, size);
}

ll_status ll_hash_file(const char *path, uint64_t *hash) {
  FILE *file = file_open(path);
  if (!file) {
    return fail(LL_FAILED, "%s", strerror(errno));
  }

  XXH3_state_t state;
  XXH3_64bits_reset(&state);
  char block[1 << 16];
  for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) {
    XXH3_64bits_update(&state, block, size);
  }
  *hash = XXH3_64bits_digest(&state);

  ll_status status = ferror(file) ? fail(LL_FAILED, "%s", strerror(errno)) : LL_OK;
  fclose(file);
  return status;
}
