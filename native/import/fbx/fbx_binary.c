/* The records of a binary FBX file. */
#include "base/error.h"
#include "import/base/scene.h"
#include "import/fbx/records.h"

#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
  HEADER_SIZE = 27,
  FIRST_WIDE_VERSION = 7500, /* from which offsets take 64 bits */
};

typedef struct cursor {
  const source *file;
  size_t at, offset_size;
  bool failed;
} cursor;

/* NULL if the file ends first. */
static char *take(cursor *self, size_t size) {
  self->failed = self->failed || size > self->file->size - self->at;
  self->at += self->failed ? 0 : size;
  return self->failed ? NULL : (char *)self->file->bytes + self->at - size;
}

static uint64_t take_count(cursor *self, size_t size) {
  uint64_t count = 0;
  const char *bytes = take(self, size);
  if (bytes) {
    memcpy(&count, bytes, size);
  }
  return count;
}

/* Capital letters are single numbers, and small ones the items of arrays. 0 if it is neither. */
static size_t size_of(char type) {
  static const uint8_t sizes[128] = {
      ['B'] = 1, ['C'] = 1, ['Z'] = 1, ['Y'] = 2, ['I'] = 4, ['F'] = 4, ['L'] = 8,
      ['D'] = 8, ['b'] = 1, ['c'] = 1, ['i'] = 4, ['f'] = 4, ['l'] = 8, ['d'] = 8};
  return type > 0 ? sizes[(unsigned char)type] : 0;
}

static fbx_value decode_number(char type, const char *bytes) {
  union {
    uint8_t byte;
    int16_t half;
    int32_t word;
    int64_t wide;
    float single;
    double real;
  } bits = {.wide = 0};
  size_t size = size_of(type);
  memcpy(&bits, bytes, size);
  if (strchr("FfDd", type)) {
    return (fbx_value){.number = size == sizeof(float) ? bits.single : bits.real};
  }
  int64_t integer = size == 1   ? bits.byte
                    : size == 2 ? bits.half
                    : size == 4 ? bits.word
                                : bits.wide;
  return (fbx_value){.number = (double)integer, .integer = integer};
}

static fbx_value take_value(cursor *self) {
  char type = (char)take_count(self, 1);
  fbx_value value = {0};
  if (type == 'S' || type == 'R') {
    size_t size = take_count(self, sizeof(uint32_t));
    const char *bytes = take(self, size);
    value.text = bytes && type == 'S' ? scene_copy(bytes, size) : "";
  } else if (size_of(type) == 0) {
    self->failed = true;
  } else if (type >= 'a') {
    value.item_type = type;
    value.item_count = take_count(self, sizeof(uint32_t));
    value.is_compressed = take_count(self, sizeof(uint32_t));
    value.size = take_count(self, sizeof(uint32_t));
    value.bytes = take(self, value.size);
  } else {
    const char *bytes = take(self, size_of(type));
    value = bytes ? decode_number(type, bytes) : value;
  }
  return value;
}

static void take_children(cursor *self, fbx_record *parent, size_t end, int depth);

/* False at the record of zeros that ends a list. */
static bool take_record(cursor *self, fbx_record *record, int depth) {
  uint64_t end = take_count(self, self->offset_size);
  uint64_t value_count = take_count(self, self->offset_size);
  take_count(self, self->offset_size);
  size_t name_size = take_count(self, 1);
  char *name = take(self, name_size);
  if (!name || end == 0) {
    return false;
  }
  if (end > self->file->size || end < self->at || value_count > end - self->at) {
    self->failed = true;
    return false;
  }

  *record = (fbx_record){.name = scene_copy(name, name_size), .name_in_file = name};
  fbx_value *values = NULL;
  while (!self->failed && arrlenu(values) < value_count) {
    arrput(values, take_value(self));
  }
  record->value_count = arrlenu(values);
  record->values = scene_copy(values, arrlenu(values) * sizeof *values);
  arrfree(values);

  if (self->at < end) {
    take_children(self, record, end, depth + 1);
  }
  self->failed = self->failed || self->at > end;
  self->at = end;
  return !self->failed;
}

static void take_children(cursor *self, fbx_record *parent, size_t end, int depth) {
  self->failed = self->failed || depth > FBX_MAX_DEPTH;
  fbx_record *children = NULL;
  for (fbx_record child; self->at < end && take_record(self, &child, depth);) {
    arrput(children, child);
  }
  parent->child_count = arrlenu(children);
  parent->children = scene_copy(children, arrlenu(children) * sizeof *children);
  arrfree(children);
}

bool fbx_parse_binary(const source *file, uint32_t version, fbx_record *root) {
  cursor self = {file, HEADER_SIZE, version >= FIRST_WIDE_VERSION ? 8 : 4, false};
  take_children(&self, root, SIZE_MAX, 0);
  return !self.failed;
}

bool fbx_decode_binary(const fbx_value *array, double *items) {
  size_t item_size = size_of(array->item_type);
  size_t needed = array->item_count * item_size;
  uLongf size = array->is_compressed ? needed : array->size;
  char *inflated = array->is_compressed ? allocate(needed, 1) : NULL;
  bool sound = !inflated || uncompress((Bytef *)inflated, &size, (const Bytef *)array->bytes,
                                       array->size) == Z_OK;
  sound = sound && size >= needed;

  const char *bytes = inflated ? inflated : array->bytes;
  for (size_t index = 0; sound && index < array->item_count; index++) {
    items[index] = decode_number(array->item_type, bytes + index * item_size).number;
  }
  free(inflated);
  return sound;
}
