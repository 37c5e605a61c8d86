/* A model's animations, as clips of tracks. */
#include "import/assimp/conversion.h"
#include "import/base/report.h"

#include <string.h>

static const double USUAL_TICKS_A_SECOND = 25;

static scene_track read_track(const struct aiNodeAnim *from, uint32_t channel, double ticks) {
  const unsigned counts[] = {from->mNumPositionKeys, from->mNumRotationKeys, from->mNumScalingKeys};
  scene_track track = {.keys = {.channel = channel,
                                .interpolation = TRACK_LINEAR,
                                .key_count = counts[channel],
                                .width = channel == TRACK_ROTATION ? 4 : 3}};
  track.times = scene_allocate(counts[channel], sizeof(float));
  track.values = scene_allocate(track_value_floats(&track.keys), sizeof(float));

  for (size_t key = 0; key < counts[channel]; key++) {
    if (channel == TRACK_ROTATION) {
      struct aiQuaternion turn = from->mRotationKeys[key].mValue;
      track.times[key] = from->mRotationKeys[key].mTime / ticks;
      memcpy(track.values + 4 * key, (float[]){turn.x, turn.y, turn.z, turn.w}, 4 * sizeof(float));
    } else {
      const struct aiVectorKey *keys =
          channel == TRACK_SCALE ? from->mScalingKeys : from->mPositionKeys;
      track.times[key] = keys[key].mTime / ticks;
      memcpy(track.values + 3 * key, &keys[key].mValue, 3 * sizeof(float));
    }
  }
  return track;
}

static scene_clip read_clip(const conversion *self, const struct aiAnimation *animation) {
  double ticks = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : USUAL_TICKS_A_SECOND;
  scene_clip clip = {.name = scene_text(animation->mName.data),
                     .tracks = scene_allocate(animation->mNumChannels, 3 * sizeof(scene_track))};
  for (unsigned index = 0; index < animation->mNumChannels; index++) {
    const struct aiNodeAnim *from = animation->mChannels[index];
    const scene_node *node = assimp_find_node(self, self->from->mRootNode, from->mNodeName.data);
    for (uint32_t channel = TRACK_POSITION; node && channel <= TRACK_SCALE; channel++) {
      scene_track track = read_track(from, channel, ticks);
      track.node = node;
      if (track.keys.key_count) {
        clip.tracks[clip.track_count++] = track;
      }
    }
  }
  if (animation->mNumMorphMeshChannels) {
    report_warning("the animation of morph targets is imported only from glTF and FBX");
  }
  return clip;
}

void assimp_convert_clips(const conversion *self) {
  self->to->clip_count = self->from->mNumAnimations;
  self->to->clips = scene_allocate(self->to->clip_count, sizeof(scene_clip));
  for (unsigned index = 0; index < self->to->clip_count; index++) {
    self->to->clips[index] = read_clip(self, self->from->mAnimations[index]);
  }
}
