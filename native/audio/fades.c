/* The sources of voices that have ended. Stopping one in mid-wave would click, but OpenAL ramps a
   change of gain, so each is turned down and kept until that has been heard. */
#include "audio/fades.h"

#include "audio/mixer.h"

typedef struct fade {
  playing_source playing;
  bool deletes_buffer;
  int64_t began; /* by the output's clock */
} fade;

/* A queue, oldest first. */
static struct {
  fade items[MAX_FADES];
  int first, count;
} fades;

static fade *fade_at(int place) {
  return &fades.items[(fades.first + place) % MAX_FADES];
}

static void delete_source(const playing_source *playing) {
  if (playing->stream) {
    stream_destroy(playing->stream);
  }
  alDeleteSources(1, &playing->source);
}

void fades_add(playing_source playing) {
  alSourcef(playing.source, AL_GAIN, 0);
  int64_t now = mixer_clock();
  if (now == playing.since) {
    delete_source(&playing); /* None of it has been heard. */
    return;
  }

  if (fades.count == MAX_FADES) {
    fades_cut_oldest();
  }
  *fade_at(fades.count++) = (fade){.playing = playing, .began = now};
}

void fades_release_buffer(ALuint buffer) {
  for (int place = fades.count - 1; place >= 0; place--) {
    if (fade_at(place)->playing.buffer == buffer) {
      fade_at(place)->deletes_buffer = true;
      return;
    }
  }
  alDeleteBuffers(1, &buffer);
}

bool fades_cut_oldest(void) {
  if (fades.count == 0) {
    return false;
  }

  const fade *oldest = fade_at(0);
  delete_source(&oldest->playing);
  if (oldest->deletes_buffer) {
    alDeleteBuffers(1, &oldest->playing.buffer);
  }
  fades.first = (fades.first + 1) % MAX_FADES;
  fades.count--;
  return true;
}

bool fades_exist(void) {
  return fades.count > 0;
}

void fades_sweep(void) {
  int64_t heard = fades.count > 0 ? mixer_clock() - mixer_latency() : 0;
  while (fades.count > 0 && heard - fade_at(0)->began >= RAMP_NANOSECONDS) {
    fades_cut_oldest();
  }
}
