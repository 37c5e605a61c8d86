/* Has the dynamic loader take a library from fallback/, beside this module, if the machine lacks
   it.

   A search path cannot say that: each comes before the machine's own libraries, and an older copy
   in their place breaks the graphics driver. So a program names this as its auditor
   (rtld-audit(7)), which is asked about each place that the loader tries. No environment is
   involved, so nothing reaches the programs that it starts. */
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#pragma GCC visibility push(default)

static char folder[PATH_MAX];

/* Every distribution's search ends in one of these. */
static bool is_last_place(const char *path, const char *name) {
  size_t length = name - path;
  return (length == strlen("/usr/lib") && strncmp(path, "/usr/lib", length) == 0) ||
         (length == strlen("/usr/lib64") && strncmp(path, "/usr/lib64", length) == 0);
}

unsigned la_version(unsigned version) {
  Dl_info self;
  const char *name = dladdr(folder, &self) ? strrchr(self.dli_fname, '/') : NULL;
  if (!name) {
    return 0;
  }
  snprintf(folder, sizeof folder, "%.*s/fallback", (int)(name - self.dli_fname), self.dli_fname);
  return version;
}

/* The loader holds its lock while it asks, and until it has opened the answer. */
/* NOLINTNEXTLINE(readability-*): the parameters are <link.h>'s. */
char *la_objsearch(const char *path, uintptr_t *cookie, unsigned place) {
  (void)cookie;
  static char carried[2 * PATH_MAX];
  const char *name = strrchr(path, '/');
  if (place != LA_SER_DEFAULT || !is_last_place(path, name) || access(path, F_OK) == 0) {
    return (char *)path;
  }
  snprintf(carried, sizeof carried, "%s%s", folder, name);
  return carried;
}
