/* Decoding the buffer views that meshopt compressed, and the primitives that Draco did. */
#include "import/gltf/document.h"

#include <climits>
#include <cmath>
#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace gltf {
namespace {

constexpr size_t MAX_DECODED_BYTES = size_t{1} << 31;
constexpr size_t MAX_VERTEX_BYTES = 256;

/* Gives a view a buffer of its own. */
void fill_view(document &file, tinygltf::BufferView &view, bytes data) {
  view.buffer = static_cast<int>(file.buffers.size());
  view.byteOffset = 0;
  view.byteLength = data.size();
  file.buffers.emplace_back().data = std::move(data);
}

size_t size_member(const Value &object, const char *key) {
  return static_cast<size_t>(std::max(number(member(object, key), 0), 0.0));
}

/* meshoptimizer asserts what is checked here. */
void apply_filter(const std::string &filter, bytes &data, size_t count, size_t stride) {
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data.data(), count, stride);
  } else if (!filter.empty() && filter != "NONE") {
    throw std::runtime_error("the meshopt filter " + filter + " is not supported");
  }
}

bytes decode_view(const document &file, const Value &packed, const std::string &name) {
  size_t count = size_member(packed, "count");
  size_t stride = size_member(packed, "byteStride");
  size_t size = size_member(packed, "byteLength");
  std::string mode = text(member(packed, "mode"));
  const unsigned char *start = buffer_bytes(file, index_of(member(packed, "buffer")),
                                            size_member(packed, "byteOffset"), size);

  bool of_indices = stride == 2 || stride == 4;
  int (*decode)(void *, size_t, size_t, const unsigned char *, size_t) = nullptr;
  if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= MAX_VERTEX_BYTES) {
    decode = meshopt_decodeVertexBuffer;
  } else if (mode == "TRIANGLES" && of_indices && count % 3 == 0) {
    decode = meshopt_decodeIndexBuffer;
  } else if (mode == "INDICES" && of_indices) {
    decode = meshopt_decodeIndexSequence;
  }
  if (!decode || count > MAX_DECODED_BYTES / stride) {
    throw damaged("a view of " + name + " makes no sense");
  }

  bytes data(count * stride);
  int status = decode(data.data(), count, stride, start, size);
  if (status == -1) {
    throw std::runtime_error("its " + name + " is too new for this build of Lluna; pack it as " +
                             "EXT_meshopt_compression of version 0, as gltfpack -c does");
  }
  if (status != 0) {
    throw damaged("a view of " + name + " cannot be decoded");
  }
  apply_filter(text(member(packed, "filter")), data, count, stride);
  return data;
}

/* A new accessor of the same type as `like`, since primitives may share one that has no data. */
template <typename stored>
int add_accessor(document &file, tinygltf::Accessor like, const std::vector<stored> &numbers) {
  const auto *start = reinterpret_cast<const unsigned char *>(numbers.data());
  like.bufferView = static_cast<int>(file.bufferViews.size());
  like.byteOffset = 0;
  like.count = numbers.size() / tinygltf::GetNumComponentsInType(like.type);
  like.sparse.isSparse = false;
  fill_view(file, file.bufferViews.emplace_back(),
            bytes(start, start + numbers.size() * sizeof(stored)));
  file.accessors.push_back(like);
  return static_cast<int>(file.accessors.size()) - 1;
}

/* Whether integers stand for shares is the accessor's to say, not Draco's. */
int add_attribute(document &file, int accessor, const draco::Mesh &mesh, int id) {
  const draco::PointAttribute *attribute = mesh.GetAttributeByUniqueId(id);
  tinygltf::Accessor like = at(file.accessors, accessor, "accessor");
  size_t width = width_of(file, accessor);
  if (!attribute) {
    throw damaged("a Draco mesh lacks one of its attributes");
  }

  draco::DataType type = attribute->data_type();
  bool is_signed = type == draco::DT_INT8 || type == draco::DT_INT16;
  float unit = 1;
  if (like.normalized && !attribute->normalized() && draco::IsDataTypeIntegral(type)) {
    unit = std::ldexp(1.0F, CHAR_BIT * draco::DataTypeLength(type) - is_signed) - 1;
  }

  std::vector<float> numbers(mesh.num_points() * width);
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    attribute->ConvertValue(attribute->mapped_index(point), static_cast<int8_t>(width),
                            &numbers[point.value() * width]);
  }
  for (float &value : numbers) {
    value /= unit;
  }
  like.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
  return add_accessor(file, like, numbers);
}

void decode_primitive(document &file, tinygltf::Primitive &primitive, const Value &packed) {
  int view = index_of(member(packed, "bufferView"));
  size_t size = at(file.bufferViews, view, "buffer view").byteLength;
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char *>(view_bytes(file, view, 0, size)), size);
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    throw damaged("a Draco mesh cannot be decoded: " + decoded.status().error_msg_string());
  }
  const draco::Mesh &mesh = *decoded.value();

  for (auto &[name, accessor] : primitive.attributes) {
    int id = index_of(member(member(packed, "attributes"), name));
    accessor = id < 0 ? accessor : add_attribute(file, accessor, mesh, id);
  }

  std::vector<uint32_t> indices;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (draco::PointIndex corner : mesh.face(face)) {
      indices.push_back(corner.value());
    }
  }
  tinygltf::Accessor like;
  like.type = TINYGLTF_TYPE_SCALAR;
  like.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  primitive.indices = add_accessor(file, like, indices);
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

} // namespace

void decode_meshopt(document &file) {
  for (tinygltf::BufferView &view : file.bufferViews) {
    for (const char *name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
      if (view.extensions.count(name)) {
        fill_view(file, view, decode_view(file, extension(view.extensions, name), name));
      }
    }
  }
}

void decode_draco(document &file) {
  for (tinygltf::Mesh &mesh : file.meshes) {
    for (tinygltf::Primitive &primitive : mesh.primitives) {
      const Value &packed = extension(primitive.extensions, "KHR_draco_mesh_compression");
      if (packed.IsObject() && primitive.mode >= TINYGLTF_MODE_TRIANGLES) {
        decode_primitive(file, primitive, packed);
      }
    }
  }
}

} // namespace gltf
