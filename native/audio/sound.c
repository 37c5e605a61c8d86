/* Loaded sounds: the samples of a short one, or where to find those of a long one. */
#include "audio/sound.h"

#include "audio/decoder.h"
#include "audio/fades.h"
#include "audio/voice.h"
#include "base/error.h"
#include "jobs/jobs.h"

#include <stdlib.h>
#include <string.h>

enum {
  MAX_SOUNDS = 1 << 16,
  STREAM_PAST_SECONDS = 10,
};

static pool sounds = POOL(sound, "sound", MAX_SOUNDS, ll_sound_destroy);

/* Decoding all of a long file is slow, but one that was cut short has no last frame. */
static ll_status measure(sound *self, decoder *from) {
  int16_t last[2];
  self->frames = decoder_length(from);
  if (self->frames > 0 && !(decoder_seek(from, self->frames - 1) && decoder_read(from, last, 1))) {
    return fail(LL_FAILED, "it is damaged or cut short");
  }
  return self->frames > 0 ? LL_OK : fail(LL_FAILED, "it holds no samples");
}

static ll_status fill(sound *self, decoder *from, const char *path) {
  if (measure(self, from) != LL_OK) {
    return LL_FAILED;
  }
  self->format = from->format;
  self->info.channels = from->info.channels;
  self->info.sample_rate = from->info.samplerate;
  self->info.duration = (double)self->frames / from->info.samplerate;
  self->info.streams = self->info.duration > STREAM_PAST_SECONDS;
  if (self->info.streams) {
    self->path = duplicate(path, strlen(path) + 1, 1);
    return LL_OK;
  }

  self->samples = allocate(self->frames * from->info.channels, sizeof *self->samples);
  if (!decoder_seek(from, 0) || decoder_read(from, self->samples, self->frames) < self->frames) {
    return fail(LL_FAILED, "it is damaged or cut short");
  }
  return LL_OK;
}

/* A sound outside the pool, and the file that fills it. */
typedef struct reading {
  char *path;
  sound sound;
} reading;

static ll_status read_sound(void *work) {
  reading *self = work;
  decoder from;
  ll_status status = decoder_open(&from, self->path);
  if (status == LL_OK) {
    status = fill(&self->sound, &from, self->path);
    decoder_close(&from);
  }
  return status;
}

static void free_reading(void *work) {
  reading *self = work;
  free(self->sound.samples);
  free(self->sound.path);
  free(self->path);
  free(self);
}

static const job_type READING = {read_sound, free_reading};

ll_job ll_sound_read(const char *path) {
  reading *self = allocate(1, sizeof *self);
  self->path = duplicate(path, strlen(path) + 1, 1);
  return job_create(&READING, self);
}

ll_sound ll_sound_commit(ll_job job, ll_sound_info *info) {
  reading *done = job_result(job, &READING);
  sound *self = done ? pool_add(&sounds) : NULL;
  if (self) {
    done->sound.item = self->item;
    *self = done->sound;
    done->sound = (sound){0};
    *info = self->info;
  }
  ll_job_destroy(job);
  return self ? self->item.handle : 0;
}

static void delete_buffer(sound *self) {
  if (self->buffer) {
    fades_release_buffer(self->buffer);
    self->buffer = 0;
  }
}

void ll_sound_destroy(ll_sound handle) {
  sound *self = pool_find(&sounds, handle);
  if (self) {
    voices_destroy(self);
    delete_buffer(self);
    free(self->samples);
    free(self->path);
    pool_remove(&sounds, self);
  }
}

ll_voice ll_voice_start(ll_sound source, double from, const ll_voice_desc *desc) {
  if (!ll_output_has_device()) {
    fail(LL_INVALID, "there is no sound device");
    return 0;
  }
  sound *played = pool_get(&sounds, source);
  return played ? voice_start(played, from, desc) : 0;
}

void sounds_leave_output(void) {
  POOL_EACH (sound, each, &sounds) {
    delete_buffer(each);
  }
}
