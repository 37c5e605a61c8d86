/* The adapter between the importer and tinygltf. */
#include "import/gltf_clips.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>
#include <stdexcept>
#include <tiny_gltf.h>

namespace {

using bytes = std::vector<unsigned char>;

bool read_file(bytes *out, std::string *, const std::string &path, void *user) {
  const auto *listener = static_cast<const gltf_listener *>(user);
  size_t size = 0;
  unsigned char *contents = listener->read(listener->user, path.c_str(), &size);
  out->assign(contents, contents + size);
  free(contents);
  return size > 0;
}

/* Newer versions ask each file's size first, only to refuse one above a limit of their own. */
template <typename callbacks>
auto admit_any_size(callbacks *files) -> decltype(void(files->GetFileSizeInBytes)) {
  files->GetFileSizeInBytes = [](size_t *size, std::string *, const std::string &, void *) {
    *size = 0;
    return true;
  };
}

[[maybe_unused]] void admit_any_size(const void *) {
}

/* tinygltf ignores the whole set if any member is null. */
tinygltf::FsCallbacks file_callbacks(void *user) {
  tinygltf::FsCallbacks files = {};
  files.FileExists = [](const std::string &, void *) { return true; };
  files.ExpandFilePath = [](const std::string &path, void *) { return path; };
  files.ReadWholeFile = read_file;
  files.WriteWholeFile = [](std::string *, const std::string &, const bytes &, void *) {
    return false;
  };
  admit_any_size(&files);
  files.user_data = user;
  return files;
}

tinygltf::Model load(const char *name, const gltf_listener *listener) {
  void *user = const_cast<gltf_listener *>(listener);
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(file_callbacks(user));
  loader.SetImageLoader([](tinygltf::Image *, int, std::string *, std::string *, int, int,
                           const unsigned char *, int, void *) { return true; },
                        nullptr);

  bytes file;
  read_file(&file, nullptr, name, user);
  tinygltf::Model model;
  std::string error, warning;
  const char *text = reinterpret_cast<const char *>(file.data());
  bool loaded =
      file.size() > 4 && memcmp(text, "glTF", 4) == 0
          ? loader.LoadBinaryFromMemory(&model, &error, &warning, file.data(), file.size())
          : loader.LoadASCIIFromString(&model, &error, &warning, text, file.size(), "");
  if (!loaded) {
    throw std::runtime_error(error.substr(0, error.find('\n')));
  }
  return model;
}

template <typename stored> float read_number(const unsigned char *at) {
  stored number;
  memcpy(&number, at, sizeof number);
  return std::is_integral_v<stored>
             ? std::max(number / static_cast<float>(std::numeric_limits<stored>::max()), -1.0F)
             : number;
}

std::vector<float> read_floats(const tinygltf::Model &model, int index) {
  static const std::map<int, float (*)(const unsigned char *)> readers = {
      {TINYGLTF_COMPONENT_TYPE_BYTE, read_number<int8_t>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, read_number<uint8_t>},
      {TINYGLTF_COMPONENT_TYPE_SHORT, read_number<int16_t>},
      {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, read_number<uint16_t>},
      {TINYGLTF_COMPONENT_TYPE_FLOAT, read_number<float>}};
  const tinygltf::Accessor &accessor = model.accessors.at(index);
  if (accessor.sparse.isSparse) {
    throw std::runtime_error("its keys are sparse");
  }

  const tinygltf::BufferView &view = model.bufferViews.at(accessor.bufferView);
  const bytes &buffer = model.buffers.at(view.buffer).data;
  auto reader = readers.at(accessor.componentType);
  size_t size = tinygltf::GetComponentSizeInBytes(accessor.componentType);
  size_t width = tinygltf::GetNumComponentsInType(accessor.type);
  size_t stride = view.byteStride ? view.byteStride : size * width;

  std::vector<float> floats;
  for (size_t item = 0; item < accessor.count; item++) {
    for (size_t part = 0; part < width; part++) {
      size_t offset = view.byteOffset + accessor.byteOffset + item * stride + part * size;
      if (offset >= buffer.size() || size > buffer.size() - offset) {
        throw std::runtime_error("its keys reach past their buffer");
      }
      floats.push_back(reader(&buffer[offset]));
    }
  }
  return floats;
}

void number_nodes(const tinygltf::Model &model, const std::vector<int> &nodes,
                  std::map<int, uint32_t> &places) {
  for (int node : nodes) {
    if (places.emplace(node, places.size()).second) {
      number_nodes(model, model.nodes.at(node).children, places);
    }
  }
}

void read_clips(const tinygltf::Model &model, const gltf_listener *listener) {
  static const std::map<std::string, track_channel> channels = {{"translation", TRACK_POSITION},
                                                                {"rotation", TRACK_ROTATION},
                                                                {"scale", TRACK_SCALE},
                                                                {"weights", TRACK_WEIGHTS}};
  std::map<int, uint32_t> places;
  number_nodes(model, model.scenes.at(std::max(model.defaultScene, 0)).nodes, places);
  listener->start(listener->user, places.size());

  for (const tinygltf::Animation &animation : model.animations) {
    listener->clip(listener->user, animation.name.c_str());
    for (const tinygltf::AnimationChannel &channel : animation.channels) {
      if (!places.count(channel.target_node) || !channels.count(channel.target_path)) {
        continue;
      }
      const tinygltf::AnimationSampler &sampler = animation.samplers.at(channel.sampler);
      std::vector<float> times = read_floats(model, sampler.input);
      std::vector<float> values = read_floats(model, sampler.output);
      cooked_track track = {places[channel.target_node], channels.at(channel.target_path),
                            sampler.interpolation == "STEP"          ? TRACK_STEP
                            : sampler.interpolation == "CUBICSPLINE" ? TRACK_CUBIC
                                                                     : TRACK_LINEAR,
                            static_cast<uint32_t>(times.size()), 1};
      track.width = times.empty() ? 0 : values.size() / track_value_floats(&track);
      listener->track(listener->user, track, times.data(), values.data());
    }
  }
}

} // namespace

const char *gltf_read_clips(const char *name, const gltf_listener *listener) {
  static std::string problem;
  try {
    read_clips(load(name, listener), listener);
    return nullptr;
  } catch (const std::out_of_range &) {
    return "they refer to something that the file lacks";
  } catch (const std::exception &failure) {
    problem = failure.what();
    return problem.c_str();
  }
}
