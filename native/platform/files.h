/* What ISO C cannot do with files. A call that fails sets errno, and no child process inherits a
   file that is opened here. */
#pragma once

#include "lluna.h"

#include <stdio.h>

bool file_exists(const char *path);
/* Opens a file for reading. */
FILE *file_open(const char *path);
/* The same, but refuses a folder, a pipe or a device without waiting for it. */
FILE *file_open_regular(const char *path, size_t *size);
/* Opens a file for writing at its end. */
FILE *file_append(const char *path);
/* Opens a new file for writing, in place of any file or link of that name. */
FILE *file_create(const char *path);
/* Renames a file over another in one step. */
bool file_replace(const char *from, const char *to);
/* Waits until no other process holds this number in a file of locks, which it makes if need be.
   Closing the result lets go. It is NULL where there can be no such file. */
FILE *file_lock_number(const char *path, uint32_t number);
/* The whole of a file, read only as it is touched, and valid for good. NULL on failure. */
const char *file_map(const char *path, size_t *size);
/* Takes a part of that out of memory, until it is touched again. */
void file_map_release(const char *bytes, size_t size);

/* A stream that reads these bytes, which must outlive it. */
FILE *file_read_memory(const void *bytes, size_t size);
/* A stream that writes to memory. Closing it sets `*size` and `*bytes`, which ends in a further
   zero, for the caller to free. */
FILE *file_write_memory(char **bytes, size_t *size);

/* Respells `length` bytes at `name` as the first entry of the folder that differs only by case. */
void folder_match_case(const char *folder, char *name, size_t length);
