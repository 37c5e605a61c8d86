/* Loading a glTF file. tinygltf refuses valid files that use meshopt, Draco, WebP or animation
   pointers, and changes extras, so those parts of the JSON are taken out before it reads the rest.
 */
#include "import/gltf/document.h"

#include <SDL_stdinc.h>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <regex>

extern "C" {
#include "base/error.h"
#include "import/base/source.h"
}

namespace gltf {
namespace {

using tree = nlohmann::json;

constexpr int MAX_JSON_DEPTH = 1000;
constexpr int MAX_EXTRAS_DEPTH = 32;

struct glb_header {
  char magic[4];
  uint32_t version, size;
};

struct chunk_header {
  uint32_t size;
  char type[4];
};

struct container {
  std::string text;
  bytes binary;
};

[[noreturn]] void refuse_version(const std::string &version) {
  throw std::runtime_error("glTF " + version + " is too " + (version < "2" ? "old" : "new") +
                           "; export it as glTF 2.0");
}

container open_container(const bytes &file) {
  glb_header header = {};
  memcpy(&header, file.data(), std::min(file.size(), sizeof header));
  if (memcmp(header.magic, "glTF", sizeof header.magic) != 0) {
    return {std::string(file.begin(), file.end()), {}};
  }
  if (file.size() >= sizeof header && header.version != 2) {
    refuse_version(std::to_string(header.version));
  }
  if (file.size() < sizeof header || header.size > file.size()) {
    throw std::runtime_error("the file is cut short: it ends after " + std::to_string(file.size()) +
                             " bytes");
  }

  container parts;
  for (size_t next = sizeof header; next + sizeof(chunk_header) <= header.size;) {
    chunk_header chunk;
    memcpy(&chunk, &file[next], sizeof chunk);
    const unsigned char *start = file.data() + next + sizeof chunk;
    next += sizeof chunk + chunk.size;
    if (next > file.size()) {
      throw damaged("a chunk reaches past the end of the file");
    }
    if (memcmp(chunk.type, "JSON", sizeof chunk.type) == 0) {
      parts.text.assign(start, start + chunk.size);
    } else if (memcmp(chunk.type, "BIN", sizeof chunk.type) == 0) {
      parts.binary.assign(start, start + chunk.size);
    }
    next += -next % sizeof(uint32_t);
  }
  return parts;
}

bool is_deeper(const tree &value, int limit) {
  return value.is_structured() &&
         (limit == 0 || std::any_of(value.begin(), value.end(), [limit](const tree &child) {
            return is_deeper(child, limit - 1);
          }));
}

tree parse(const std::string &text) {
  std::unique_ptr<char, void (*)(void *)> valid(
      SDL_iconv_string("UTF-8", "UTF-8", text.c_str(), text.size() + 1), SDL_free);
  tree root = tree::parse(valid ? valid.get() : "");
  if (is_deeper(root, MAX_JSON_DEPTH)) {
    throw std::runtime_error("its JSON is nested more than " + std::to_string(MAX_JSON_DEPTH) +
                             " deep");
  }

  const tree &version = root.at("asset").at("version");
  std::string name = version.is_string() ? version.get<std::string>() : version.dump();
  std::string major = name.substr(0, name.find('.'));
  if (major == "1") {
    throw version_1();
  }
  if (major != "2") {
    refuse_version(name);
  }
  root["asset"]["version"] = name;
  return root;
}

/* Takes a member out of an object. Null if it has none. */
tree take(tree &object, const char *key) {
  tree taken = std::move(object[key]);
  object.erase(key);
  return taken;
}

/* The members of `over` take the place of those of `under`. */
std::string extras_text(tree under, const tree &over, const std::string &owner) {
  if (under.is_object() && over.is_object()) {
    under.update(over);
  } else if (!over.is_null()) {
    under = over;
  }
  if (is_deeper(under, MAX_EXTRAS_DEPTH)) {
    report_warning("the extras of '%s' are left out: they nest more than %d deep", owner.c_str(),
                   MAX_EXTRAS_DEPTH);
    return "";
  }
  return under.empty() ? "" : under.dump();
}

/* An item of a top-level array, by a member of `owner`. Null if there is none. */
tree *find_item(tree &root, const char *array, const tree &owner, const char *key, int usual = -1) {
  size_t index = owner.value(key, usual);
  return index < root[array].size() ? &root[array][index] : nullptr;
}

void take_extras(tree &root, document &file) {
  for (tree &node : root["nodes"]) {
    const tree *mesh = find_item(root, "meshes", node, "mesh");
    tree of_mesh = mesh ? mesh->value("extras", tree()) : tree();
    if (of_mesh.is_object()) {
      of_mesh.erase("targetNames");
    }
    file.node_extras.push_back(extras_text(of_mesh, take(node, "extras"), node.value("name", "")));
  }
  for (tree &material : root["materials"]) {
    file.material_extras.push_back(
        extras_text({}, take(material, "extras"), material.value("name", "")));
  }
  tree *shown = find_item(root, "scenes", root, "scene", 0);
  file.top_extras =
      extras_text(take(root, "extras"), shown ? take(*shown, "extras") : tree(), "the scene");
}

/* Makes plain channels of the pointers that lead to what a clip can move, and drops the rest. */
void resolve_pointers(tree &animation) {
  static const std::regex to_node(R"(/nodes/(\d{1,9})/(translation|rotation|scale|weights))");
  tree kept = tree::array();
  for (tree &channel : animation["channels"]) {
    tree &target = channel["target"];
    std::smatch parts;
    std::string pointer =
        target.contains("extensions")
            ? target.value("/extensions/KHR_animation_pointer/pointer"_json_pointer, "")
            : "";
    if (std::regex_match(pointer, parts, to_node)) {
      target = {{"node", std::stoi(parts[1])}, {"path", parts[2]}};
    } else if (!pointer.empty()) {
      report_warning("the clip '%s' does not animate %s (KHR_animation_pointer): clips move only "
                     "nodes and morph targets",
                     animation.value("name", "").c_str(), pointer.c_str());
      continue;
    }
    if (target.contains("node")) {
      kept.push_back(std::move(channel));
    }
  }
  animation["channels"] = std::move(kept);
}

bool is_data(const std::string &uri) {
  return uri.rfind("data:", 0) == 0;
}

bytes decode_data(const std::string &uri) {
  size_t start = uri.find(";base64,");
  bytes decoded;
  std::string type;
  if (start == std::string::npos ||
      !tinygltf::DecodeDataURI(&decoded, type, "data:application/octet-stream" + uri.substr(start),
                               0, false)) {
    throw damaged("a data URI is not base64");
  }
  return decoded;
}

/* One with no URI, but for the first, only gives room to what meshopt decodes. */
void load_buffers(const char *name, const tree &buffers, bytes binary, document &file) {
  for (const tree &buffer : buffers) {
    std::string uri = buffer.value("uri", "");
    bool is_fallback =
        buffer.value("/extensions/EXT_meshopt_compression/fallback"_json_pointer, false) ||
        buffer.value("/extensions/KHR_meshopt_compression/fallback"_json_pointer, false);
    bytes &data = file.buffers.emplace_back().data;
    if (is_fallback) {
      continue;
    }
    if (uri.empty()) {
      data.swap(binary);
    } else if (is_data(uri)) {
      data = decode_data(uri);
    } else if (std::optional<bytes> read = read_named(name, uri)) {
      data = std::move(*read);
      if (data.size() < buffer.value("byteLength", size_t{0})) {
        throw std::runtime_error("it needs " + uri + ", which is cut short");
      }
    } else {
      throw std::runtime_error(std::string("it needs ") + source_companion_problem());
    }
  }
}

void load_images(const tree &images, document &file) {
  for (const tree &described : images) {
    tinygltf::Image &image = file.images.emplace_back();
    std::string uri = described.value("uri", "");
    int view = described.value("bufferView", -1);
    if (view >= 0) {
      size_t size = at(file.bufferViews, view, "buffer view").byteLength;
      const unsigned char *start = view_bytes(file, view, 0, size);
      image.image.assign(start, start + size);
    } else if (is_data(uri)) {
      image.image = decode_data(uri);
    } else {
      image.uri = uri;
    }
  }
}

/* An integer may be written as 1.0, which tinygltf would take for none. */
void make_integers(tree &value) {
  if (value.is_structured()) {
    std::for_each(value.begin(), value.end(), make_integers);
  } else if (value.is_number_float()) {
    auto number = value.get<double>();
    if (number >= 0 && number <= INT32_MAX && number == std::floor(number)) {
      value = static_cast<int>(number);
    }
  }
}

/* tinygltf wants a view for every accessor of indices, so they are lent one. */
void read_with_tinygltf(tree &root, document &file) {
  int lent = static_cast<int>(root["bufferViews"].size());
  root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 1}});
  for (tree &accessor : root["accessors"]) {
    accessor.emplace("bufferView", lent);
  }

  make_integers(root);
  std::string text = root.dump();
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&file, &error, &warning, text.c_str(), text.size(),
                                                "")) {
    throw damaged(error.substr(0, error.find('\n')));
  }

  file.bufferViews.pop_back();
  for (tinygltf::Accessor &accessor : file.accessors) {
    accessor.bufferView = accessor.bufferView == lent ? -1 : accessor.bufferView;
  }
}

document load_parts(const char *name, container parts) {
  tree root = parse(parts.text);
  check_extensions(root.value("extensionsUsed", std::vector<std::string>()),
                   root.value("extensionsRequired", std::vector<std::string>()));

  document file;
  take_extras(root, file);
  for (tree &animation : root["animations"]) {
    resolve_pointers(animation);
  }
  tree buffers = take(root, "buffers");
  tree images = take(root, "images");
  read_with_tinygltf(root, file);
  load_buffers(name, buffers, std::move(parts.binary), file);
  decode_meshopt(file);
  decode_draco(file);
  load_images(images, file);
  return file;
}

} // namespace

std::optional<bytes> read_named(const char *model, const std::string &uri) {
  size_t size = 0;
  std::unique_ptr<unsigned char, void (*)(void *)> read(
      source_read_named(model, uri.c_str(), &size), free);
  return read ? std::optional(bytes(read.get(), read.get() + size)) : std::nullopt;
}

document load(const char *name) {
  std::optional<bytes> file = read_named(name, name);
  if (!file) {
    throw std::runtime_error(ll_last_error());
  }
  container parts = open_container(*file);
  file.reset();
  try {
    return load_parts(name, std::move(parts));
  } catch (const tree::exception &failure) {
    std::string cause = failure.what();
    cause = cause.substr(cause.find(']') + 2);
    throw damaged(cause.substr(0, cause.find("; last read")));
  }
}

} // namespace gltf
