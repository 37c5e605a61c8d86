/* A glTF's animations. */
#include "import/gltf/parts.h"

namespace gltf {
namespace {

track_interpolation interpolation_of(const tinygltf::AnimationSampler &sampler) {
  if (sampler.interpolation == "STEP") {
    return TRACK_STEP;
  }
  return sampler.interpolation == "CUBICSPLINE" ? TRACK_CUBIC : TRACK_LINEAR;
}

void add_tracks(const reading &self, const tinygltf::Animation &animation,
                const tinygltf::AnimationChannel &channel, std::vector<scene_track> &tracks) {
  static const std::map<std::string, track_channel> channels = {{"translation", TRACK_POSITION},
                                                                {"rotation", TRACK_ROTATION},
                                                                {"scale", TRACK_SCALE},
                                                                {"weights", TRACK_WEIGHTS}};
  auto node = self.nodes.find(channel.target_node);
  if (!channels.count(channel.target_path)) {
    throw damaged("'" + channel.target_path + "' cannot be animated");
  }
  if (node == self.nodes.end()) {
    return;
  }

  const tinygltf::AnimationSampler &sampler = at(animation.samplers, channel.sampler, "sampler");
  std::vector<float> times = read_floats(self.file, sampler.input);
  std::vector<float> values = read_floats(self.file, sampler.output);
  cooked_track keys = {0, channels.at(channel.target_path), interpolation_of(sampler),
                       static_cast<uint32_t>(times.size()), 1};
  keys.width = times.empty() ? 0 : values.size() / track_value_floats(&keys);

  scene_track track = {node->second, keys, keep(times), keep(values)};
  if (keys.channel != TRACK_WEIGHTS) {
    tracks.push_back(track);
    return;
  }
  for (const scene_node *drawn : drawn_nodes(self, node->second)) {
    track.node = drawn;
    tracks.push_back(track);
  }
}

} // namespace

void read_clips(reading &self) {
  std::vector<scene_clip> clips;
  for (const tinygltf::Animation &animation : self.file.animations) {
    std::vector<scene_track> tracks;
    for (const tinygltf::AnimationChannel &channel : animation.channels) {
      try {
        add_tracks(self, animation, channel, tracks);
      } catch (const damaged &failure) {
        report_warning("a track of the clip '%s' is left out: %s", animation.name.c_str(),
                       failure.what());
      }
    }
    clips.push_back(
        {scene_text(animation.name.c_str()), static_cast<uint32_t>(tracks.size()), keep(tracks)});
  }
  self.out.clips = keep(clips);
  self.out.clip_count = clips.size();
}

} // namespace gltf
