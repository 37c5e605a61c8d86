/* The files that come with the program, beside it or in its bundle. */
#include "bundle/share.h"

#include "base/error.h"
#include "bundle/bundle.h"
#include "platform/process.h"

#include <SDL_rwops.h>
#include <errno.h>
#include <limits.h>
#include <string.h>

const char *share_folder(void) {
  static char folder[PATH_MAX];
  if (!folder[0] && bundle_root()) {
    snprintf(folder, sizeof folder, "%s/share", bundle_root());
  } else if (!folder[0]) {
    snprintf(folder, sizeof folder, "%sshare", process_folder());
  }
  return folder;
}

char *share_read_file(const char *path, size_t *size) {
  FILE *file = bundle_open(path);
  char *contents = file ? SDL_LoadFile_RW(SDL_RWFromFP(file, SDL_TRUE), size, 1) : NULL;
  if (!contents) {
    fail(LL_FAILED, "%s: %s", path, strerror(errno));
  }
  return contents;
}

void share_free_file(char *contents) {
  SDL_free(contents);
}
