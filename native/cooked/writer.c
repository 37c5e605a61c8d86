/* Building a cooked file in memory, then saving it in one step. */
#include "cooked/writer.h"

#include "base/error.h"
#include "platform/files.h"
#include "platform/process.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Returns the new section's bytes, for the caller to fill. */
static char *add_section(cooked_writer *self, uint64_t type, size_t size) {
  self->sections = reallocate(self->sections, self->count + 1, sizeof *self->sections);
  self->sections[self->count] = (cooked_section){type, allocate(size, 1), size};
  return self->sections[self->count++].bytes;
}

static char *put(char *next, const void *bytes, size_t size) {
  return size ? (char *)memcpy(next, bytes, size) + size : next;
}

uint32_t cooked_add(cooked_writer *self, uint64_t type, const void *bytes, size_t size) {
  put(add_section(self, type, size), bytes, size);
  return self->count;
}

uint32_t cooked_add_mesh(cooked_writer *self, const ll_mesh_desc *mesh) {
  cooked_mesh header = {mesh->vertex_count, mesh->index_count, mesh->part_count, 0};
  size_t parts = mesh->part_count * sizeof *mesh->parts;
  size_t vertices = mesh->vertex_count * sizeof *mesh->vertices;
  size_t indices = mesh->index_count * sizeof *mesh->indices;

  char *next = add_section(self, LL_COOKED_MESH, sizeof header + parts + vertices + indices);
  next = put(next, &header, sizeof header);
  next = put(next, mesh->parts, parts);
  next = put(next, mesh->vertices, vertices);
  put(next, mesh->indices, indices);
  return self->count;
}

static void write_all(const cooked_writer *self, cooked_section description, FILE *file) {
  cooked_header header = {.version = COOKED_VERSION, .section_count = self->count + 1};
  memcpy(header.magic, COOKED_MAGIC, sizeof header.magic);
  cooked_entry *table = allocate(header.section_count, sizeof *table);

  header.table_offset = sizeof header;
  fseek(file, sizeof header, SEEK_SET);
  for (uint32_t index = 0; index < header.section_count; index++) {
    cooked_section section = index == 0 ? description : self->sections[index - 1];
    table[index] = (cooked_entry){section.type, header.table_offset, section.size,
                                  XXH3_64bits_withSeed(section.bytes, section.size, section.type)};
    fwrite(section.bytes, 1, section.size, file);
    header.table_offset += section.size;
  }

  fwrite(table, sizeof *table, header.section_count, file);
  fseek(file, 0, SEEK_SET);
  fwrite(&header, sizeof header, 1, file);
  free(table);
}

static void discard(cooked_writer *self) {
  for (uint32_t index = 0; index < self->count; index++) {
    free(self->sections[index].bytes);
  }
  free(self->sections);
  *self = (cooked_writer){0};
}

ll_status cooked_save(cooked_writer *self, const char *description, const char *path) {
  char temporary[PATH_MAX + 32];
  snprintf(temporary, sizeof temporary, "%s.%d.tmp", path, process_id());

  FILE *file = file_create(temporary);
  bool saved = file != NULL;
  if (file) {
    write_all(self, (cooked_section){LL_COOKED_TEXT, (char *)description, strlen(description)},
              file);
    saved = !ferror(file);
    saved = fclose(file) == 0 && saved && file_replace(temporary, path);
  }
  ll_status status = saved ? LL_OK : fail(LL_FAILED, "cannot write %s: %s", path, strerror(errno));
  remove(temporary);
  discard(self);
  return status;
}
