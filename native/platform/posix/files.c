/* What ISO C cannot do with files. */
#include "platform/files.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool ll_file_lock(int32_t descriptor) {
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

ll_status ll_file_sync_drive(int32_t descriptor) {
  return syncfs(descriptor) == 0 ? LL_OK : fail(LL_FAILED, "%s", strerror(errno));
}

bool file_exists(const char *path) {
  return access(path, F_OK) == 0;
}

FILE *file_open(const char *path) {
  return fopen(path, "rbe");
}

FILE *file_open_regular(const char *path, size_t *size) {
  struct stat status;
  errno = EISDIR;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
    return NULL;
  }
  *size = status.st_size;
  return file_open(path);
}

FILE *file_append(const char *path) {
  return fopen(path, "abe");
}

FILE *file_create(const char *path) {
  unlink(path);
  return fopen(path, "wbxe");
}

bool file_replace(const char *from, const char *to) {
  return rename(from, to) == 0;
}

FILE *file_lock_number(const char *path, uint32_t number) {
  int descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
  if (descriptor < 0) {
    return NULL;
  }
  fcntl(descriptor, F_SETLKW, &(struct flock){.l_type = F_WRLCK, .l_start = number, .l_len = 1});
  return checked_memory(fdopen(descriptor, "r+b"));
}

const char *file_map(const char *path, size_t *size) {
  FILE *file = file_open_regular(path, size);
  if (!file) {
    return NULL;
  }
  const char *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  fclose(file);
  return bytes == MAP_FAILED ? NULL : bytes; /* NOLINT(performance-no-int-to-ptr) */
}

void file_map_release(const char *bytes, size_t size) {
  size_t before = (uintptr_t)bytes % sysconf(_SC_PAGESIZE);
  madvise((void *)(bytes - before), before + size, MADV_DONTNEED);
}

FILE *file_read_memory(const void *bytes, size_t size) {
  return fmemopen((void *)bytes, size, "rb");
}

FILE *file_write_memory(char **bytes, size_t *size) {
  return open_memstream(bytes, size);
}

void folder_match_case(const char *folder, char *name, size_t length) {
  DIR *listing = opendir(folder);
  if (!listing) {
    return;
  }
  for (const struct dirent *entry; (entry = readdir(listing));) {
    if (strlen(entry->d_name) == length && strncasecmp(entry->d_name, name, length) == 0) {
      memcpy(name, entry->d_name, length);
      break;
    }
  }
  closedir(listing);
}
