/* A model's animations, as clips of tracks. */
#include "base/error.h"
#include "import/gltf_clips.h"
#include "import/model.h"
#include "import/report.h"
#include "import/source.h"
#include "platform/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double USUAL_TICKS_A_SECOND = 25;

typedef struct clip_writer {
  const model *model;
  FILE *stream; /* of the clip under way */
  char *bytes;
  size_t size;
  float duration;
  uint32_t wrappers; /* nodes that come before glTF's own */
} clip_writer;

static void end_clip(clip_writer *self) {
  if (!self->stream) {
    return;
  }
  fclose(self->stream);
  json *out = self->model->description;
  json_number(out, "duration", self->duration);
  json_number(out, "section",
              cooked_add(self->model->writer, LL_COOKED_MOTION, self->bytes, self->size));
  json_close(out, '}');
  free(self->bytes);
}

static void begin_clip(void *user, const char *name) {
  clip_writer *self = user;
  end_clip(self);
  self->stream = file_write_memory(&self->bytes, &self->size);
  self->duration = 0;
  json_open(self->model->description, NULL, '{');
  json_string(self->model->description, "name", name);
}

static bool is_sound(const cooked_track *track, const float *times, const float *values) {
  uint32_t width = track->channel == TRACK_ROTATION ? 4 : 3;
  bool sound = track->key_count > 0 && track->width > 0 && track->width <= MAX_MORPHS &&
               (track->channel == TRACK_WEIGHTS || track->width == width);
  for (uint32_t key = 0; sound && key < track->key_count; key++) {
    sound = isfinite(times[key]) && (key == 0 || times[key] >= times[key - 1]);
  }
  for (uint64_t index = 0; sound && index < track_value_floats(track); index++) {
    sound = isfinite(values[index]);
  }
  return sound;
}

static void add_track(clip_writer *self, cooked_track track, const float *times,
                      const float *values, float factor) {
  if (!is_sound(&track, times, values)) {
    report_warning("an animation's track is left out, because its keys make no sense");
    return;
  }
  fwrite(&track, sizeof track, 1, self->stream);
  fwrite(times, sizeof *times, track.key_count, self->stream);
  for (uint64_t index = 0; index < track_value_floats(&track); index++) {
    fwrite(&(float){values[index] * factor}, sizeof(float), 1, self->stream);
  }
  self->duration = fmaxf(self->duration, times[track.key_count - 1]);
}

static unsigned char *read_for_gltf(void *user, const char *path, size_t *size) {
  const clip_writer *self = user;
  return source_read_named(self->model->name, path, size);
}

/* The cooked nodes end with glTF's own, in the same order. */
static void start_gltf(void *user, uint32_t node_count) {
  clip_writer *self = user;
  self->wrappers = self->model->node_count - node_count;
}

static void add_gltf_track(void *user, cooked_track track, const float *times,
                           const float *values) {
  clip_writer *self = user;
  track.node += self->wrappers;
  if (track.node < self->model->node_count) {
    add_track(self, track, times, values, track.channel == TRACK_POSITION ? self->model->scale : 1);
  }
}

static void add_assimp_track(clip_writer *self, const struct aiNodeAnim *from, cooked_track track,
                             double ticks) {
  const unsigned counts[] = {from->mNumPositionKeys, from->mNumRotationKeys, from->mNumScalingKeys};
  track.key_count = counts[track.channel];
  track.width = track.channel == TRACK_ROTATION ? 4 : 3;
  float *times = allocate(track.key_count, sizeof *times);
  float *values = allocate(track_value_floats(&track), sizeof *values);

  for (size_t key = 0; key < track.key_count; key++) {
    if (track.channel == TRACK_ROTATION) {
      struct aiQuaternion turn = from->mRotationKeys[key].mValue;
      times[key] = from->mRotationKeys[key].mTime / ticks;
      memcpy(values + 4 * key, (float[]){turn.x, turn.y, turn.z, turn.w}, 4 * sizeof(float));
    } else {
      const struct aiVectorKey *keys =
          track.channel == TRACK_SCALE ? from->mScalingKeys : from->mPositionKeys;
      times[key] = keys[key].mTime / ticks;
      memcpy(values + 3 * key, &keys[key].mValue, 3 * sizeof(float));
    }
  }
  if (track.key_count) {
    add_track(self, track, times, values, 1);
  }
  free(times);
  free(values);
}

static void add_assimp_clip(clip_writer *self, const struct aiAnimation *animation) {
  double ticks = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : USUAL_TICKS_A_SECOND;
  begin_clip(self, animation->mName.data);
  for (unsigned index = 0; index < animation->mNumChannels; index++) {
    const struct aiNodeAnim *from = animation->mChannels[index];
    uint32_t node =
        model_find_node(self->model, self->model->scene->mRootNode, from->mNodeName.data);
    for (uint32_t channel = TRACK_POSITION; node && channel <= TRACK_SCALE; channel++) {
      add_assimp_track(
          self, from,
          (cooked_track){.node = node - 1, .channel = channel, .interpolation = TRACK_LINEAR},
          ticks);
    }
  }
  if (animation->mNumMorphMeshChannels) {
    report_warning("the animation of morph targets is imported only from glTF");
  }
}

void model_cook_clips(const model *self) {
  clip_writer writer = {.model = self};
  json_open(self->description, "clips", '[');
  if (self->format == MODEL_GLTF && self->scene->mNumAnimations) {
    gltf_listener listener = {&writer, read_for_gltf, start_gltf, begin_clip, add_gltf_track};
    const char *problem = gltf_read_clips(self->name, &listener);
    if (problem) {
      report_warning("not all of its animations could be read: %s", problem);
    }
  } else {
    for (unsigned index = 0; index < self->scene->mNumAnimations; index++) {
      add_assimp_clip(&writer, self->scene->mAnimations[index]);
    }
  }
  end_clip(&writer);
  json_close(self->description, ']');
}
