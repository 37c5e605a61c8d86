/* The layout of a cooked file, shared by its writer and its reader: a header, the sections' bytes,
   then a table with one entry a section. Everything is little-endian. */
#pragma once

#include "lluna.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "cooked files are read as they lie");
_Static_assert(sizeof(ll_vertex) == 44 && sizeof(ll_mesh_part) == 16,
               "the cooked layout changed: raise COOKED_VERSION");

#define COOKED_MAGIC "LLUNACK\n"

enum {
  COOKED_VERSION = 2,
  /* An array of cooked_placement, which reads as one mesh. */
  COOKED_ASSEMBLY = 100,
  COOKED_MAX_VERTICES = 1 << 26,
  COOKED_MAX_INDICES = 1 << 28,
};

typedef struct cooked_header {
  char magic[8];
  uint32_t version, section_count;
  uint64_t table_offset; /* the table runs from here to the end of the file */
} cooked_header;

typedef struct cooked_entry {
  uint64_t type, offset, size;
  uint64_t checksum; /* XXH3 of the section, seeded with its type */
} cooked_entry;

/* Followed by the parts, the vertices and the indices. */
typedef struct cooked_mesh {
  uint32_t vertex_count, index_count, part_count, unused;
} cooked_mesh;

typedef struct cooked_placement {
  uint32_t section; /* of a mesh */
  float matrix[16]; /* column by column */
} cooked_placement;
