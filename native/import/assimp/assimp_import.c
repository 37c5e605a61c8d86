/* Running Assimp on a model that is in memory. */
#include "base/error.h"
#include "import/assimp/conversion.h"
#include "import/base/report.h"
#include "platform/files.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

typedef struct file_system {
  struct aiFileIO calls;
  const char *name;
  const source *model;
  char ***libraries;
  const char *problem; /* with the first of the files that it last tried and failed to open */
} file_system;

typedef struct opened {
  struct aiFile calls;
  FILE *stream;
  source contents;
  bool owns_contents;
} opened;

static size_t read_file(struct aiFile *calls, char *bytes, size_t size, size_t count) {
  return fread(bytes, size, count, ((opened *)calls)->stream);
}

static size_t tell_file(struct aiFile *calls) {
  return ftell(((opened *)calls)->stream);
}

static size_t measure_file(struct aiFile *calls) {
  return ((opened *)calls)->contents.size;
}

static enum aiReturn seek_file(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
  static const int whences[] = {
      [aiOrigin_SET] = SEEK_SET, [aiOrigin_CUR] = SEEK_CUR, [aiOrigin_END] = SEEK_END};
  bool moved = fseek(((opened *)calls)->stream, (long)offset, whences[origin]) == 0;
  return moved ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

/* Blanks the lines of a material library that do not name a material. */
static void leave_only_names(char *line) {
  while (*(line += strspn(line, " \t\r\n"))) {
    size_t length = strcspn(line, "\r\n");
    if (strncmp(line, "newmtl", strlen("newmtl")) != 0) {
      memset(line, '\n', length);
    }
    line += length;
  }
}

static source read_companion(file_system *self, const char *path) {
  source file = {0};
  file.bytes = source_read_named(self->name, path, &file.size);
  if (file.bytes) {
    self->problem = NULL;
  } else if (!self->problem) {
    self->problem = scene_text(source_companion_problem());
  }

  if (file.bytes && self->libraries) {
    arrput(*self->libraries, (char *)scene_text((const char *)file.bytes));
    leave_only_names((char *)file.bytes);
  }
  return file;
}

static struct aiFile *open_file(struct aiFileIO *calls, const char *path, const char *mode) {
  (void)mode;
  file_system *self = (file_system *)calls;
  opened file = {.calls = {.ReadProc = read_file,
                           .TellProc = tell_file,
                           .FileSizeProc = measure_file,
                           .SeekProc = seek_file}};
  file.owns_contents = strcmp(path + (strncmp(path, "./", 2) == 0 ? 2 : 0), self->name) != 0;
  file.contents = file.owns_contents ? read_companion(self, path) : *self->model;
  if (!file.contents.bytes) {
    return NULL;
  }
  file.stream = checked_memory(file_read_memory(file.contents.bytes, file.contents.size));
  return duplicate(&file, 1, sizeof file);
}

static void close_file(struct aiFileIO *calls, struct aiFile *file) {
  (void)calls;
  opened *self = (opened *)file;
  fclose(self->stream);
  free(self->owns_contents ? self->contents.bytes : NULL);
  free(self);
}

static size_t count_triangles(const struct aiScene *read) {
  size_t count = 0;
  for (unsigned index = 0; index < read->mNumMeshes; index++) {
    const struct aiMesh *mesh = read->mMeshes[index];
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
      count += face->mNumIndices > 2 ? face->mNumIndices - 2 : 0;
    }
  }
  return count;
}

/* Assimp gives up on a polygon that crosses itself, and some versions on one with a hole. */
static const struct aiScene *triangulate(const struct aiScene *read) {
  size_t wanted = count_triangles(read);
  read = aiApplyPostProcessing(read, aiProcess_Triangulate);
  if (read && count_triangles(read) < wanted) {
    report_warning("part of a concave polygon is missing; triangulate it before exporting");
  }
  return read;
}

const struct aiScene *assimp_import(const char *name, const source *file, unsigned steps,
                                    char ***libraries) {
  struct aiPropertyStore *options = aiCreatePropertyStore();
  aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
  aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
  file_system system = {
      {.OpenProc = open_file, .CloseProc = close_file}, name, file, libraries, NULL};
  const struct aiScene *read = aiImportFileExWithProperties(name, steps, &system.calls, options);
  aiReleasePropertyStore(options);
  read = read ? triangulate(read) : NULL;

  if (!read && system.problem) {
    fail(LL_FAILED, "it needs %s", system.problem);
  } else if (!read && strstr(aiGetErrorString(), "contains no faces")) {
    fail(LL_FAILED, "it has a mesh with no triangles; point clouds are not imported");
  } else if (!read) {
    const char *reason = aiGetErrorString();
    fail(LL_FAILED, "the model is damaged, cut short or of an unknown type (%.*s)",
         (int)strcspn(reason, "\r\n"), reason);
  } else if (system.problem) {
    report_warning("its materials are missing, because it needs %s", system.problem);
  }
  return read;
}

void assimp_report_left_out(unsigned count, const char *what) {
  if (count > 0) {
    report_warning("%s are not imported (it has %u)", what, count);
  }
}
