/* Voices: one OpenAL source each, playing a sound's buffer or a stream of its file. */
#include "audio/voice.h"

#include "audio/fades.h"
#include "audio/mixer.h"
#include "audio/stream.h"
#include "base/error.h"

#include <AL/alext.h>
#include <math.h>

/* Nearer than this, a sound spreads round the listener instead of leaping from ear to ear. */
#define SOURCE_RADIUS 0.25F
#define LOUDEST_GAIN 16.0F

typedef struct voice {
  pool_item item;
  const sound *sound; /* which ends its voices before it goes */
  ll_voice_desc desc;
  playing_source playing;
} voice;

static pool voices = POOL(voice, "voice", LL_MAX_VOICES + 1, ll_voice_destroy);

static ll_status check(const ll_voice_desc *desc) {
  float sum = desc->gain + desc->pitch + desc->position[0] + desc->position[1] + desc->position[2];
  if (!isfinite(sum) || desc->gain < 0 || desc->pitch <= 0) {
    return fail(LL_INVALID, "a voice needs a finite position and gain, and a pitch above 0");
  }
  return LL_OK;
}

/* Each call takes OpenAL's locks, so only what differs from `old` is set: all, if that is NULL. */
static void apply(voice *self, const ll_voice_desc *old, const ll_voice_desc *desc, bool streams) {
  if (!old || old->gain != desc->gain) {
    alSourcef(self->playing.source, AL_GAIN, desc->gain);
  }
  if (!old || old->position[0] != desc->position[0] || old->position[1] != desc->position[1] ||
      old->position[2] != desc->position[2]) {
    alSourcefv(self->playing.source, AL_POSITION, desc->position);
  }
  if (!old || old->pitch != desc->pitch || old->spatial != desc->spatial ||
      old->looping != desc->looping) {
    alSourcef(self->playing.source, AL_PITCH, desc->pitch);
    alSourcef(self->playing.source, AL_SOURCE_RADIUS, desc->spatial ? SOURCE_RADIUS : 0);
    alSourcei(self->playing.source, AL_SOURCE_SPATIALIZE_SOFT, desc->spatial);
    alSourcei(self->playing.source, AL_DIRECT_CHANNELS_SOFT, !desc->spatial);
    alSourcei(self->playing.source, AL_LOOPING, desc->looping && !streams);
  }
  self->desc = *desc;
}

/* The samples as the open output holds them. */
static ALuint sound_buffer(sound *self) {
  if (!self->buffer) {
    alGenBuffers(1, &self->buffer);
    alBufferData(self->buffer, self->format, self->samples,
                 self->frames * self->info.channels * sizeof *self->samples,
                 self->info.sample_rate);
  }
  return self->buffer;
}

static ll_status play(voice *self, sound *played, double from, const ll_voice_desc *desc) {
  do {
    alGenSources(1, &self->playing.source);
  } while (!self->playing.source && fades_cut_oldest());
  if (!self->playing.source) {
    return fail(LL_FAILED, "the sound device has no more voices");
  }
  self->playing.since = mixer_clock();
  alSourcef(self->playing.source, AL_MAX_GAIN, LOUDEST_GAIN);
  apply(self, NULL, desc, played->info.streams);

  int64_t first = llrint(fmin(fmax(0, from * played->info.sample_rate), played->frames - 1));
  if (played->info.streams) {
    self->playing.stream = stream_start(played, first, desc, self->playing.source);
    return self->playing.stream ? LL_OK : LL_FAILED;
  }
  self->playing.buffer = sound_buffer(played);
  alSourcei(self->playing.source, AL_BUFFER, self->playing.buffer);
  /* OpenAL ramps up a source that starts at an offset. */
  alSourcei(self->playing.source, AL_SAMPLE_OFFSET, first);
  alSourcePlay(self->playing.source);
  return LL_OK;
}

ll_voice voice_start(sound *played, double from, const ll_voice_desc *desc) {
  voice *self = check(desc) == LL_OK ? pool_add(&voices) : NULL;
  if (!self) {
    return 0;
  }

  self->sound = played;
  if (play(self, played, from, desc) != LL_OK) {
    ll_voice_destroy(self->item.handle);
    return 0;
  }
  return self->item.handle;
}

ll_status ll_voice_set(ll_voice handle, const ll_voice_desc *desc) {
  voice *self = pool_get(&voices, handle);
  ll_status status = self ? check(desc) : LL_STALE;
  if (status == LL_OK) {
    apply(self, &self->desc, desc, self->playing.stream != NULL);
  }
  return status;
}

/* Negative once the source has stopped. */
static double source_time(const voice *self) {
  if (self->playing.stream) {
    return stream_time(self->playing.stream);
  }

  /* The state comes last, because a source that stops goes back to its start. */
  ALint frame = 0, state = AL_STOPPED;
  alGetSourcei(self->playing.source, AL_SAMPLE_OFFSET, &frame);
  alGetSourcei(self->playing.source, AL_SOURCE_STATE, &state);
  return state == AL_PLAYING ? (double)frame / self->sound->info.sample_rate : -1;
}

double ll_voice_time(ll_voice handle) {
  const voice *self = pool_find(&voices, handle);
  double time = self ? source_time(self) : -1;
  if (time >= 0) {
    return time;
  }
  return self && mixer_is_connected() ? LL_VOICE_FINISHED : LL_VOICE_LOST;
}

void ll_voice_destroy(ll_voice handle) {
  voice *self = pool_find(&voices, handle);
  if (!self) {
    return;
  }
  if (self->playing.source) {
    fades_add(self->playing);
  }
  pool_remove(&voices, self);
}

void voices_destroy(const sound *of) {
  POOL_EACH (voice, each, &voices) {
    if (!of || each->sound == of) {
      ll_voice_destroy(each->item.handle);
    }
  }
}

bool voices_exist(void) {
  return voices.alive > 0;
}

void voices_refill(void) {
  POOL_EACH (voice, each, &voices) {
    if (each->playing.stream) {
      stream_refill(each->playing.stream);
    }
  }
}
