/* A model's animations, as clips of tracks. */
#include "import/base/report.h"
#include "import/model.h"
#include "platform/files.h"

#include <math.h>
#include <stdlib.h>

static bool is_sound(const scene_track *track) {
  const cooked_track *keys = &track->keys;
  uint32_t width = keys->channel == TRACK_ROTATION ? 4 : 3;
  bool sound = track->node && keys->key_count > 0 && keys->width > 0 && keys->width <= MAX_MORPHS &&
               (keys->channel == TRACK_WEIGHTS || keys->width == width);
  for (uint32_t key = 0; sound && key < keys->key_count; key++) {
    sound = isfinite(track->times[key]) && (key == 0 || track->times[key] >= track->times[key - 1]);
  }
  for (uint64_t index = 0; sound && index < track_value_floats(keys); index++) {
    sound = isfinite(track->values[index]);
  }
  return sound;
}

static void write_track(const model *self, const scene_track *track, FILE *stream) {
  cooked_track keys = track->keys;
  keys.node = model_node_number(self, track->node) - 1;
  fwrite(&keys, sizeof keys, 1, stream);
  fwrite(track->times, sizeof(float), keys.key_count, stream);

  float factor = keys.channel == TRACK_POSITION ? self->scale : 1;
  for (uint64_t index = 0; index < track_value_floats(&keys); index++) {
    fwrite(&(float){track->values[index] * factor}, sizeof(float), 1, stream);
  }
}

static void add_clip(const model *self, const scene_clip *clip) {
  char *bytes;
  size_t size;
  float duration = 0;
  FILE *stream = file_write_memory(&bytes, &size);
  for (const scene_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
    if (is_sound(track)) {
      write_track(self, track, stream);
      duration = fmaxf(duration, track->times[track->keys.key_count - 1]);
    } else {
      report_warning("a track of the clip '%s' is left out, because its keys make no sense",
                     clip->name);
    }
  }
  fclose(stream);

  json *out = self->description;
  json_open(out, NULL, '{');
  json_string(out, "name", clip->name);
  json_number(out, "duration", duration);
  json_number(out, "section", cooked_add(self->writer, LL_COOKED_MOTION, bytes, size));
  json_close(out, '}');
  free(bytes);
}

void model_cook_clips(const model *self) {
  json_open(self->description, "clips", '[');
  for (uint32_t index = 0; index < self->scene->clip_count; index++) {
    add_clip(self, &self->scene->clips[index]);
  }
  json_close(self->description, ']');
}
