/* Reading the running program's bundle, which is mapped into memory. */
#include "base/error.h"
#include "bundle/bundle.h"
#include "platform/files.h"
#include "platform/process.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

static struct {
  char *root;
  const char *bytes, *names;
  const bundle_entry *table;
  size_t count;
} bundle;

/* A model's cooked file is opened once for each of its meshes, so each thread keeps its last. */
static _Thread_local struct {
  const bundle_entry *entry;
  char *bytes;
} unpacked;

static bool has_magic(const bundle_trailer *trailer) {
  return memcmp(trailer->magic, BUNDLE_MAGIC, sizeof trailer->magic) == 0;
}

bool ll_bundle_is_in(const char *path) {
  size_t size;
  FILE *file = file_open_regular(path, &size);
  if (!file) {
    return false;
  }
  bundle_trailer trailer;
  bool found = fseek(file, -(long)sizeof trailer, SEEK_END) == 0 &&
               fread(&trailer, sizeof trailer, 1, file) == 1 && has_magic(&trailer);
  fclose(file);
  return found;
}

static bool is_whole(const char *bytes, size_t size, const bundle_trailer *trailer) {
  size_t end = size - sizeof *trailer;
  return trailer->names_offset <= trailer->table_offset && trailer->table_offset <= end &&
         (end - trailer->table_offset) / sizeof(bundle_entry) == trailer->count &&
         XXH3_64bits(bytes + trailer->names_offset, end - trailer->names_offset) ==
             trailer->checksum;
}

ll_status bundle_mount(void) {
  size_t size;
  const char *bytes = file_map(process_own_file(), &size);
  if (!bytes) {
    return fail(LL_FAILED, "cannot read %s: %s", process_own_file(), strerror(errno));
  }
  bundle_trailer trailer;
  memcpy(&trailer, bytes + size - sizeof trailer, sizeof trailer);
  if (!has_magic(&trailer) || !is_whole(bytes, size, &trailer)) {
    return fail(LL_FAILED, "the game's files are missing from its end, or damaged; get a new copy");
  }

  bundle.root = process_own_path();
  bundle.bytes = bytes;
  bundle.names = bytes + trailer.names_offset;
  bundle.table = (const bundle_entry *)(bytes + trailer.table_offset);
  bundle.count = trailer.count;
  return bundle.root ? LL_OK : fail(LL_FAILED, "cannot find itself: %s", strerror(errno));
}

const char *bundle_root(void) {
  return bundle.root;
}

/* What `path` is called in the bundle; NULL if it leads elsewhere. */
static const char *name_of(const char *path) {
  size_t length = bundle.root ? strlen(bundle.root) : 0;
  bool inside = length && path && strncmp(path, bundle.root, length) == 0 && path[length] == '/';
  return inside ? path + length + 1 : NULL;
}

/* The first entry whose name does not sort before `name`; NULL if there is none. */
static const bundle_entry *first_from(const char *name) {
  size_t low = 0;
  size_t high = bundle.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (strcmp(bundle.names + bundle.table[middle].name, name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < bundle.count ? &bundle.table[low] : NULL;
}

static const bundle_entry *find(const char *path) {
  const char *name = name_of(path);
  const bundle_entry *entry = name ? first_from(name) : NULL;
  return entry && strcmp(bundle.names + entry->name, name) == 0 ? entry : NULL;
}

int32_t ll_bundle_kind(const char *path) {
  const char *name = name_of(path);
  if (!name) {
    return 0;
  }
  if (find(path)) {
    return LL_BUNDLED_FILE;
  }
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%s/", name);
  const bundle_entry *entry = first_from(folder);
  bool holds = entry && strncmp(bundle.names + entry->name, folder, strlen(folder)) == 0;
  return holds ? LL_BUNDLED_FOLDER : 0;
}

const char *bundle_stream(const char *path, size_t *size) {
  const bundle_entry *entry = find(path);
  if (!entry || entry->size != entry->stored_size) {
    return NULL;
  }
  *size = entry->size;
  return bundle.bytes + entry->offset;
}

const char *ll_bundle_read(const char *path, size_t *size) {
  const bundle_entry *entry = find(path);
  if (!entry) {
    fail(LL_FAILED, "no such file or directory");
    return NULL;
  }
  *size = entry->size;
  if (entry->size == entry->stored_size) {
    return bundle.bytes + entry->offset;
  }

  if (unpacked.entry != entry) {
    free(unpacked.bytes);
    unpacked.bytes = reallocate(NULL, entry->size, 1);
    size_t length = ZSTD_decompress(unpacked.bytes, entry->size, bundle.bytes + entry->offset,
                                    entry->stored_size);
    unpacked.entry = length == entry->size ? entry : NULL;
  }
  if (!unpacked.entry) {
    fail(LL_FAILED, "the game's executable is damaged; get a new copy");
    return NULL;
  }
  return unpacked.bytes;
}

void bundle_release(const char *path) {
  const bundle_entry *entry = find(path);
  if (entry) {
    file_map_release(bundle.bytes + entry->offset, entry->stored_size);
  }
}

void bundle_forget_unpacked(void) {
  free(unpacked.bytes);
  unpacked.bytes = NULL;
  unpacked.entry = NULL;
}

FILE *bundle_open(const char *path) {
  if (!name_of(path)) {
    return file_open(path);
  }
  size_t size;
  const char *bytes = ll_bundle_read(path, &size);
  errno = find(path) ? EIO : ENOENT;
  return bytes ? file_read_memory(bytes, size) : NULL;
}
