/* Reads a sound file as 16-bit samples. */
#include "audio/decoder.h"

#include "base/error.h"

#include <math.h>

enum {
  LOWEST_RATE = 1000,
  HIGHEST_RATE = 384000,
  BLOCK_FRAMES = 2048,
  MP3_LEAD_FRAMES = 8192,
};

static ll_status check(const SF_INFO *info) {
  if (info->channels > 2) {
    return fail(LL_FAILED, "it has %d channels; export it as mono or stereo", info->channels);
  }
  if (info->samplerate < LOWEST_RATE || info->samplerate > HIGHEST_RATE) {
    return fail(LL_FAILED, "its sample rate of %d Hz is not between %d and %d", info->samplerate,
                LOWEST_RATE, HIGHEST_RATE);
  }
  return LL_OK;
}

ll_status decoder_open(decoder *self, const char *path) {
  *self = (decoder){0};
  self->file = sf_open(path, SFM_READ, &self->info);
  if (!self->file) {
    return fail(LL_FAILED, "it cannot be read as a sound: %s", sf_strerror(NULL));
  }
  if (check(&self->info) != LL_OK) {
    decoder_close(self);
    return LL_FAILED;
  }
  self->format = self->info.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
  return LL_OK;
}

void decoder_close(decoder *self) {
  sf_close(self->file);
}

/* An MP3 frame borrows bits from those before it, so one that is jumped to decodes as silence. */
bool decoder_seek(decoder *self, int64_t frame) {
  bool borrows = (self->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
  int64_t lead = !borrows ? 0 : frame < MP3_LEAD_FRAMES ? frame : MP3_LEAD_FRAMES;
  int16_t skipped[2 * MP3_LEAD_FRAMES];
  return sf_seek(self->file, frame - lead, SEEK_SET) >= 0 &&
         decoder_read(self, skipped, lead) == lead;
}

/* Asked for integers, libsndfile leaves float files unscaled and wraps lossy ones' peaks round. */
int64_t decoder_read(decoder *self, int16_t *samples, int64_t frames) {
  float block[2 * BLOCK_FRAMES];
  int64_t done = 0;
  while (done < frames) {
    int64_t wanted = frames - done < BLOCK_FRAMES ? frames - done : BLOCK_FRAMES;
    int64_t count = sf_readf_float(self->file, block, wanted);
    for (int64_t index = 0; index < count * self->info.channels; index++) {
      float sample = isnan(block[index]) ? 0 : block[index];
      *samples++ = (int16_t)lrintf(INT16_MAX * (sample > 1 ? 1 : sample < -1 ? -1 : sample));
    }
    done += count > 0 ? count : 0;
    if (count < wanted) {
      break;
    }
  }
  return done;
}
