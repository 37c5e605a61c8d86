/* Reads a sound file as 16-bit samples. */
#include "audio/decoder.h"

#include "base/error.h"

#include <math.h>

enum {
  LOWEST_RATE = 1000,
  HIGHEST_RATE = 384000,
  BLOCK_FRAMES = 2048,
  SMALL_TAG_BYTES = 2048,
  MP3_LEAD_FRAMES = 8192,
};

static sf_count_t file_size(void *bytes) {
  return SDL_RWsize(bytes);
}

static sf_count_t file_seek(sf_count_t offset, int whence, void *bytes) {
  return SDL_RWseek(bytes, offset, whence);
}

static sf_count_t file_read(void *into, sf_count_t size, void *bytes) {
  return SDL_RWread(bytes, into, 1, size);
}

static sf_count_t file_tell(void *bytes) {
  return SDL_RWtell(bytes);
}

static SF_VIRTUAL_IO reader = {file_size, file_seek, file_read, NULL, file_tell};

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
  *self = (decoder){.bytes = SDL_RWFromFile(path, "rb")};
  if (!self->bytes) {
    return fail(LL_FAILED, "it cannot be opened");
  }
  self->file = sf_open_virtual(&reader, SFM_READ, &self->info, self->bytes);
  if (!self->file) {
    SDL_RWclose(self->bytes);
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
  SDL_RWclose(self->bytes);
}

double decoder_unread_share(decoder *self) {
  int64_t size = SDL_RWsize(self->bytes), unread = size - SDL_RWtell(self->bytes);
  return unread > SMALL_TAG_BYTES ? (double)unread / size : 0;
}

bool decoder_is_mp3(const decoder *self) {
  return (self->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
}

/* An MP3 frame borrows bits from those before it, so one that is jumped to decodes as silence. */
bool decoder_seek(decoder *self, int64_t frame) {
  int64_t lead = !decoder_is_mp3(self) ? 0 : frame < MP3_LEAD_FRAMES ? frame : MP3_LEAD_FRAMES;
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
