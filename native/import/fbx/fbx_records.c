/* Opening an FBX file, and looking into its records. */
#include "import/fbx/records.h"

#include "base/error.h"
#include "import/base/report.h"
#include "import/base/scene.h"

#include <stdlib.h>
#include <string.h>

static const char BINARY_MARK[] = "Kaydara FBX Binary";

enum {
  BYTE_ORDER_AT = 22,
  VERSION_AT = 23,
  OLDEST_VERSION = 7100,
  MAX_COMPRESSION = 1032, /* of zlib */
};

bool fbx_is_binary(const source *file) {
  return file->size >= VERSION_AT + sizeof(uint32_t) &&
         memcmp(file->bytes, BINARY_MARK, strlen(BINARY_MARK)) == 0;
}

static bool is_big_endian(const source *file) {
  return fbx_is_binary(file) && file->bytes[BYTE_ORDER_AT] == 1;
}

/* 0 if the file does not say. The oldest text files have it only in a comment: "; FBX 5.0.0". */
static uint32_t version_of(const source *file) {
  uint32_t version = 0;
  if (fbx_is_binary(file)) {
    memcpy(&version, file->bytes + VERSION_AT, sizeof version);
    return is_big_endian(file) ? __builtin_bswap32(version) : version;
  }

  const char *record = strstr((const char *)file->bytes, "FBXVersion:");
  const char *comment = record ? NULL : strstr((const char *)file->bytes, "; FBX ");
  if (comment) {
    return (uint32_t)(strtod(comment + strlen("; FBX "), NULL) * 10) * 100;
  }
  return record ? strtoul(record + strlen("FBXVersion:"), NULL, 10) : 0;
}

bool fbx_read_records(const source *file, fbx_record *root) {
  uint32_t version = version_of(file);
  if (version > 0 && version < OLDEST_VERSION) {
    fail(LL_FAILED, "FBX %u is too old; export it again as FBX 2011 or later", version);
    return false;
  }
  if (is_big_endian(file)) {
    fail(LL_FAILED, "big-endian FBX is not supported; export it again");
    return false;
  }

  *root = (fbx_record){.name = ""};
  bool parsed = fbx_is_binary(file) ? fbx_parse_binary(file, version, root)
                                    : version > 0 && fbx_parse_text(file, root);
  if (!parsed) {
    fail(LL_FAILED, "the model is damaged, cut short or not an FBX file");
  }
  return parsed;
}

const fbx_record *fbx_child(const fbx_record *record, const char *name) {
  static const fbx_record missing = {.name = ""};
  for (uint32_t index = 0; index < record->child_count; index++) {
    if (strcmp(record->children[index].name, name) == 0) {
      return &record->children[index];
    }
  }
  return &missing;
}

double fbx_number(const fbx_record *record, uint32_t index, double usual) {
  bool is_number = index < record->value_count && !record->values[index].text;
  return is_number ? record->values[index].number : usual;
}

const char *fbx_text(const fbx_record *record, uint32_t index) {
  bool is_text = index < record->value_count && record->values[index].text;
  return is_text ? record->values[index].text : "";
}

uint32_t fbx_count(const fbx_record *record, const char *name) {
  const fbx_record *child = fbx_child(record, name);
  return child->value_count ? child->values[0].item_count : 0;
}

fbx_array fbx_numbers(const fbx_record *record, const char *name) {
  fbx_array array = {.count = fbx_count(record, name)};
  const fbx_value *value = fbx_child(record, name)->values;
  if (array.count == 0 || !value) {
    return (fbx_array){0};
  }

  if (array.count <= value->size * (value->is_compressed ? MAX_COMPRESSION : 1)) {
    array.items = scene_allocate(array.count, sizeof *array.items);
    if ((value->item_type == 'a' ? fbx_decode_text : fbx_decode_binary)(value, array.items)) {
      return array;
    }
  }
  report_warning("a list of numbers (%s) is damaged, and is left out", name);
  return (fbx_array){0};
}
