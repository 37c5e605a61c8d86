/* A bundle's layout, and the running program's own. After the executable come the files' bytes,
   their names (each with a zero after it), a table in the order of those names, and a trailer.
   Offsets count from the start of the executable. */
#pragma once

#include "lluna.h"

#include <stdio.h>

#define BUNDLE_MAGIC "LLUNAPK\n"

typedef struct bundle_entry {
  uint64_t name; /* an offset from the first name */
  uint64_t offset, stored_size;
  uint64_t size; /* if it is not the stored size, the bytes are a zstd frame */
} bundle_entry;

typedef struct bundle_trailer {
  uint64_t names_offset, table_offset, count;
  uint64_t checksum; /* XXH3 of the names and the table */
  char magic[8];
} bundle_trailer;

/* Makes the running program's bundle readable. Fails if it has none, or a damaged one. */
ll_status bundle_mount(void);

/* The path that the mounted bundle's files lie below; NULL if there is none. */
const char *bundle_root(void);

/* The bytes of a file that was added as `streamed`, valid for good. NULL for any other path. */
const char *bundle_stream(const char *path, size_t *size);

/* Opens a bundled or a real file for reading, and sets errno on failure. Close it before this
   thread reads another from the bundle. */
FILE *bundle_open(const char *path);

/* Gives the system back the memory that reading a file took, if it is bundled. */
void bundle_release(const char *path);

/* Frees the last bundled file that this thread read. */
void bundle_forget_unpacked(void);
