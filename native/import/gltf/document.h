/* A glTF file in memory. Whatever reads it throws if the file is unusable. */
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <tiny_gltf.h>

extern "C" {
#include "import/base/report.h"
#include "import/base/scene.h"
}

namespace gltf {

using bytes = std::vector<unsigned char>;
using tinygltf::Value;

/* The file breaks the specification. Any other runtime_error is a whole message. */
struct damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/* The file is glTF 1.0, which is another format. */
struct version_1 : std::exception {};

/* An image inside the file has its bytes in `image` and no `uri`. Extras are JSON, or empty. */
struct document : tinygltf::Model {
  std::string top_extras;
  std::vector<std::string> node_extras, material_extras;
};

document load(const char *name);

/* A file that the model names, or nothing. */
std::optional<bytes> read_named(const char *model, const std::string &uri);

/* Refuses a file that needs an unknown extension, and warns of others that are left out. */
void check_extensions(const std::vector<std::string> &used,
                      const std::vector<std::string> &required);

/* Replaces compressed views, and the accessors of compressed primitives, with plain ones. */
void decode_meshopt(document &file);
void decode_draco(document &file);

template <typename item>
const item &at(const std::vector<item> &items, int index, const char *what) {
  if (index < 0 || static_cast<size_t>(index) >= items.size()) {
    throw damaged(std::string("it has no ") + what + " " + std::to_string(index));
  }
  return items[index];
}

/* Each gives a null value, or `usual`, for what is not there. */
inline const Value &member(const Value &object, std::string_view key) {
  static const Value none;
  std::string name(key);
  return object.Has(name) ? object.Get(name) : none;
}

inline const Value &extension(const tinygltf::ExtensionMap &extensions, const char *name) {
  static const Value none;
  auto found = extensions.find(name);
  return found == extensions.end() ? none : found->second;
}

inline double number(const Value &value, double usual) {
  return value.IsNumber() ? value.GetNumberAsDouble() : usual;
}

inline int index_of(const Value &value) {
  return value.IsNumber() ? value.GetNumberAsInt() : -1;
}

inline std::string text(const Value &value) {
  return value.IsString() ? value.Get<std::string>() : "";
}

inline Value::Array items(const Value &value) {
  return value.IsArray() ? value.Get<Value::Array>() : Value::Array();
}

/* Each leaves `out` as it is unless there are as many numbers. */
template <size_t count> void read_numbers(const Value &value, float (&out)[count]) {
  for (size_t index = 0; value.ArrayLen() == count && index < count; index++) {
    out[index] = number(value.Get(static_cast<int>(index)), out[index]);
  }
}

template <size_t count> void read_numbers(const std::vector<double> &value, float (&out)[count]) {
  if (value.size() == count) {
    std::copy(value.begin(), value.end(), out);
  }
}

/* These last as long as the scene. */
template <typename item> item *new_array(size_t count) {
  return static_cast<item *>(scene_allocate(count, sizeof(item[1])));
}

template <typename item> item *keep(const std::vector<item> &all) {
  item *kept = new_array<item>(all.size());
  std::copy(all.begin(), all.end(), kept);
  return kept;
}

inline const char *keep_extras(const std::string &extras) {
  return extras.empty() ? nullptr : scene_text(extras.c_str());
}

/* Some of a buffer's bytes, checked against its size. */
const unsigned char *buffer_bytes(const document &file, int buffer, size_t offset, size_t size);
const unsigned char *view_bytes(const document &file, int view, size_t offset, size_t size);

/* An accessor's numbers, item after item, whatever their type and however they are stored. */
std::vector<float> read_floats(const document &file, int accessor);
std::vector<uint32_t> read_integers(const document &file, int accessor);
/* How many numbers are in each of its items. */
size_t width_of(const document &file, int accessor);

} // namespace gltf
