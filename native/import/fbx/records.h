/* The tree of records that an FBX file is, whether binary or text. It is in the scene's memory, and
   points into the file's bytes. */
#pragma once

#include "import/base/source.h"

#include <stdint.h>

typedef struct fbx_value {
  const char *text; /* NULL unless it is text */
  double number;
  int64_t integer;

  /* An array is decoded only if it is asked for. */
  char item_type; /* FBX's letter for it; 'a' for numbers as text, and 0 if it is no array */
  bool is_compressed;
  uint32_t item_count;
  const char *bytes;
  size_t size;
} fbx_value;

typedef struct fbx_record {
  const char *name; /* "" for one that the file does not have */
  char *name_in_file;
  fbx_value *values;
  struct fbx_record *children;
  uint32_t value_count, child_count;
} fbx_record;

typedef struct fbx_array {
  double *items;
  size_t count;
} fbx_array;

/* Sets the error when it returns false. */
bool fbx_read_records(const source *file, fbx_record *root);
bool fbx_is_binary(const source *file);

/* The first of that name, or an empty record. */
const fbx_record *fbx_child(const fbx_record *record, const char *name);
double fbx_number(const fbx_record *record, uint32_t index, double usual);
/* "" if that value is not text. */
const char *fbx_text(const fbx_record *record, uint32_t index);
/* The array that a child holds, or an empty one. */
fbx_array fbx_numbers(const fbx_record *record, const char *name);
uint32_t fbx_count(const fbx_record *record, const char *name);

/* For the two parsers, which return false if the file makes no sense. */
enum {
  FBX_MAX_DEPTH = 32
};
bool fbx_parse_binary(const source *file, uint32_t version, fbx_record *root);
bool fbx_parse_text(const source *file, fbx_record *root);
bool fbx_decode_binary(const fbx_value *array, double *items);
bool fbx_decode_text(const fbx_value *array, double *items);
