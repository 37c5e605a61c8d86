/* Feeds an OpenAL source from a file, a little ahead of what is heard. */
#include "audio/stream.h"

#include "audio/decoder.h"
#include "audio/mixer.h"
#include "base/error.h"
#include "base/numbers.h"
#include "platform/thread.h"

#include <stdlib.h>

enum {
  BUFFER_COUNT = 4,
  BUFFER_FRAMES = 16384, /* a third of a second at 48 kHz */
  REFILL_MILLISECONDS = 30,
  RAMP_MILLISECONDS = 20,
};

/* While the thread runs, it alone decodes and queues. `lock` guards `passed`, `ended` and
 * `closing`. */
struct stream {
  decoder decoder;
  int64_t frames;
  bool looping;
  int64_t ramp; /* how many frames of the next buffer fade in */
  ALuint source;
  ALuint buffers[BUFFER_COUNT];
  int64_t lengths[BUFFER_COUNT];
  int oldest_buffer, next_buffer;
  int16_t samples[2 * BUFFER_FRAMES];
  mutex lock;
  int64_t passed; /* frames before the first queued buffer */
  bool ended;
  int64_t heard; /* the main thread's last reading, which stands while the source is dry */
  bool closing;
  condition closed;
  thread *thread;
};

static void ramp_up(stream *self, int64_t frames) {
  int channels = self->decoder.info.channels;
  int64_t length = MIN(self->ramp, frames);
  for (int64_t index = 0; index < length * channels; index++) {
    int64_t frame = index / channels;
    self->samples[index] = (int16_t)(self->samples[index] * frame / length);
  }
  self->ramp = 0;
}

/* False if there is nothing more to play. */
static bool queue_buffer(stream *self) {
  decoder *from = &self->decoder;
  int64_t frames = decoder_read(from, self->samples, BUFFER_FRAMES);
  if (frames < BUFFER_FRAMES && self->looping && decoder_seek(from, 0)) {
    frames +=
        decoder_read(from, self->samples + frames * from->info.channels, BUFFER_FRAMES - frames);
  }
  if (frames == 0) {
    return false;
  }

  ramp_up(self, frames);

  ALuint buffer = self->buffers[self->next_buffer];
  self->lengths[self->next_buffer] = frames;
  self->next_buffer = (self->next_buffer + 1) % BUFFER_COUNT;
  alBufferData(buffer, from->format, self->samples,
               frames * from->info.channels * sizeof *self->samples, from->info.samplerate);
  alSourceQueueBuffers(self->source, 1, &buffer);
  return true;
}

static void take_back_played(stream *self) {
  ALint played = 0;
  ALuint unused[BUFFER_COUNT];
  mutex_lock(&self->lock);
  alGetSourcei(self->source, AL_BUFFERS_PROCESSED, &played);
  alSourceUnqueueBuffers(self->source, played, unused);
  for (; played > 0; played--) {
    self->passed += self->lengths[self->oldest_buffer];
    self->oldest_buffer = (self->oldest_buffer + 1) % BUFFER_COUNT;
  }
  mutex_unlock(&self->lock);
}

static void queue_up_to(stream *self, int limit) {
  /* The state comes first: if it had stopped by then, every buffer is taken back below. */
  ALint state = 0, queued = 0;
  alGetSourcei(self->source, AL_SOURCE_STATE, &state);
  take_back_played(self);
  alGetSourcei(self->source, AL_BUFFERS_QUEUED, &queued);

  while (queued < limit && queue_buffer(self)) {
    queued++;
  }
  if (queued == 0) {
    mutex_lock(&self->lock);
    self->ended = true;
    mutex_unlock(&self->lock);
  } else if (state != AL_PLAYING) {
    alSourcePlay(self->source);
  }
}

void stream_refill(stream *self) {
  queue_up_to(self, BUFFER_COUNT);
}

double stream_time(stream *self) {
  ALint offset = 0, state = AL_STOPPED;
  mutex_lock(&self->lock);
  alGetSourcei(self->source, AL_SAMPLE_OFFSET, &offset);
  alGetSourcei(self->source, AL_SOURCE_STATE, &state);
  if (state == AL_PLAYING) {
    self->heard = self->passed + offset;
  }
  bool ended = self->ended;
  mutex_unlock(&self->lock);

  return ended ? -1 : (double)(self->heard % self->frames) / self->decoder.info.samplerate;
}

static void keep_filled(void *argument) {
  stream *self = argument;
  for (bool closing = false; !closing;) {
    stream_refill(self);
    mutex_lock(&self->lock);
    if (!self->closing) {
      condition_wait_for(&self->closed, &self->lock, REFILL_MILLISECONDS / 1000.0);
    }
    closing = self->closing;
    mutex_unlock(&self->lock);
  }
}

stream *stream_start(const sound *played, int64_t first, const ll_voice_desc *desc, ALuint source) {
  decoder from;
  if (decoder_open(&from, played->path) != LL_OK) {
    return NULL;
  }

  stream *self = allocate(1, sizeof *self);
  self->decoder = from;
  self->frames = played->frames;
  self->looping = desc->looping;
  self->source = source;
  self->passed = self->heard = first;
  alGenBuffers(BUFFER_COUNT, self->buffers);
  if (first > 0) {
    self->ramp = (int64_t)(desc->pitch * from.info.samplerate * RAMP_MILLISECONDS / 1000) + 1;
    decoder_seek(&self->decoder, first);
  }
  queue_up_to(self, 1);

  if (!mixer.loopback) {
    self->thread = thread_start("lluna stream", keep_filled, self);
  }
  return self;
}

void stream_destroy(stream *self) {
  if (self->thread) {
    mutex_lock(&self->lock);
    self->closing = true;
    condition_signal(&self->closed);
    mutex_unlock(&self->lock);
    thread_join(self->thread);
  }
  alSourceStop(self->source);
  alSourcei(self->source, AL_BUFFER, 0);
  alDeleteBuffers(BUFFER_COUNT, self->buffers);
  decoder_close(&self->decoder);
  free(self);
}
