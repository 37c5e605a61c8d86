/* Reading numbers out of a glTF's buffers. */
#include "import/gltf/document.h"

#include <cstring>
#include <limits>

namespace gltf {
namespace {

/* An accessor with no view takes no room in its file, whatever its count. */
constexpr size_t MAX_ITEMS = size_t{1} << 28;

/* Items that lie `stride` bytes apart, or with 0 one after another. */
struct run {
  int view;
  size_t offset, stride, count, width;
  int component_type;
  bool normalized;
};

template <typename stored, typename wanted>
void convert(const document &file, const run &from, wanted *out) {
  size_t size = sizeof(stored) * from.width;
  size_t stride = from.stride ? from.stride : size;
  const unsigned char *start =
      view_bytes(file, from.view, from.offset, from.count ? (from.count - 1) * stride + size : 0);

  bool scaled = from.normalized && std::is_integral_v<stored> && std::is_floating_point_v<wanted>;
  for (size_t item = 0; item < from.count; item++) {
    for (size_t part = 0; part < from.width; part++) {
      stored value;
      memcpy(&value, start + item * stride + part * sizeof value, sizeof value);
      double share = static_cast<double>(value) / std::numeric_limits<stored>::max();
      *out++ = scaled ? static_cast<wanted>(std::max(share, -1.0)) : static_cast<wanted>(value);
    }
  }
}

template <typename wanted> std::vector<wanted> read_run(const document &file, const run &from) {
  static const std::map<int, void (*)(const document &, const run &, wanted *)> converters = {
      {TINYGLTF_COMPONENT_TYPE_BYTE, convert<int8_t, wanted>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, convert<uint8_t, wanted>},
      {TINYGLTF_COMPONENT_TYPE_SHORT, convert<int16_t, wanted>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, convert<uint16_t, wanted>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, convert<uint32_t, wanted>},
      {TINYGLTF_COMPONENT_TYPE_FLOAT, convert<float, wanted>}};
  auto converter = converters.find(from.component_type);
  if (converter == converters.end() || from.count > MAX_ITEMS / from.width) {
    throw damaged("an accessor has an unknown type or too many items");
  }

  std::vector<wanted> numbers;
  if (from.view >= 0) {
    view_bytes(file, from.view, 0, from.count); /* before that much memory is taken */
  }
  numbers.resize(from.count * from.width);
  if (from.view >= 0) {
    converter->second(file, from, numbers.data());
  }
  return numbers;
}

template <typename wanted> std::vector<wanted> read_accessor(const document &file, int index) {
  const tinygltf::Accessor &accessor = at(file.accessors, index, "accessor");
  int view = accessor.bufferView;
  size_t width = width_of(file, index);
  size_t stride = view < 0 ? 0 : at(file.bufferViews, view, "buffer view").byteStride;
  std::vector<wanted> numbers =
      read_run<wanted>(file, {view, accessor.byteOffset, stride, accessor.count, width,
                              accessor.componentType, accessor.normalized});
  if (!accessor.sparse.isSparse) {
    return numbers;
  }

  const auto &sparse = accessor.sparse;
  size_t count = sparse.count;
  std::vector<uint32_t> places = read_run<uint32_t>(
      file, {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset), 0, count, 1,
             sparse.indices.componentType, false});
  std::vector<wanted> values = read_run<wanted>(
      file, {sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset), 0, count,
             width, accessor.componentType, accessor.normalized});
  for (size_t item = 0; item < count; item++) {
    if (places[item] >= accessor.count) {
      throw damaged("a sparse accessor sets an item that it does not have");
    }
    std::copy_n(&values[item * width], width, &numbers[places[item] * width]);
  }
  return numbers;
}

} // namespace

const unsigned char *buffer_bytes(const document &file, int buffer, size_t offset, size_t size) {
  const bytes &data = at(file.buffers, buffer, "buffer").data;
  if (offset > data.size() || size > data.size() - offset) {
    throw damaged("a buffer view reaches past its buffer");
  }
  return data.data() + offset;
}

const unsigned char *view_bytes(const document &file, int view, size_t offset, size_t size) {
  const tinygltf::BufferView &whole = at(file.bufferViews, view, "buffer view");
  if (offset > whole.byteLength || size > whole.byteLength - offset) {
    throw damaged("an accessor reaches past its buffer view");
  }
  return buffer_bytes(file, whole.buffer, whole.byteOffset, whole.byteLength) + offset;
}

size_t width_of(const document &file, int accessor) {
  return tinygltf::GetNumComponentsInType(at(file.accessors, accessor, "accessor").type);
}

std::vector<float> read_floats(const document &file, int accessor) {
  return read_accessor<float>(file, accessor);
}

std::vector<uint32_t> read_integers(const document &file, int accessor) {
  return read_accessor<uint32_t>(file, accessor);
}

} // namespace gltf
