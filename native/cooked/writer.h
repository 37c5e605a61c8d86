/* Building a cooked file in memory, then saving it in one step. */
#pragma once

#include "cooked/format.h"

typedef struct cooked_section {
  uint64_t type;
  char *bytes;
  size_t size;
} cooked_section;

/* All zero is an empty file. Sections are numbered from 1 as they are added. */
typedef struct cooked_writer {
  cooked_section *sections;
  uint32_t count;
} cooked_writer;

uint32_t cooked_add(cooked_writer *self, uint64_t type, const void *bytes, size_t size);
uint32_t cooked_add_mesh(cooked_writer *self, const ll_mesh_desc *mesh);

/* Replaces `path` with the sections, `description` being section 0, and empties the writer. */
ll_status cooked_save(cooked_writer *self, const char *description, const char *path);
