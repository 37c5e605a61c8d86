/* Reads a sound file as 16-bit samples. libsndfile recognizes every format, but MP3 is decoded by
   mpg123 directly: without a length header, libsndfile guesses the length and stops there. */
#include "audio/decoder.h"

#include "base/error.h"
#include "bundle/bundle.h"
#include "platform/thread.h"

#include <math.h>

enum {
  LOWEST_RATE = 1000,
  HIGHEST_RATE = 384000,
  BLOCK_FRAMES = 2048,
  MP3_LEAD_BLOCKS = 16, /* A block borrows bits from those before it, so a seek decodes them. */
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

static ssize_t mp3_read(void *bytes, void *into, size_t size) {
  return (ssize_t)SDL_RWread(bytes, into, 1, size);
}

static off_t mp3_seek(void *bytes, off_t offset, int whence) {
  return SDL_RWseek(bytes, offset, whence);
}

/* Takes over the bytes from libsndfile, which has told what they hold. */
static ll_status open_mp3(decoder *self) {
  SDL_RWseek(self->bytes, 0, RW_SEEK_SET);
  self->mp3 = mpg123_new(NULL, NULL);
  mpg123_param(self->mp3, MPG123_ADD_FLAGS, MPG123_QUIET, 0);
  mpg123_param(self->mp3, MPG123_PREFRAMES, MP3_LEAD_BLOCKS, 0);
  mpg123_format_none(self->mp3);
  mpg123_format2(self->mp3, 0, self->info.channels == 1 ? MPG123_MONO : MPG123_STEREO,
                 MPG123_ENC_SIGNED_16);
  mpg123_replace_reader_handle(self->mp3, mp3_read, mp3_seek, NULL);
  if (mpg123_open_handle(self->mp3, self->bytes) != MPG123_OK ||
      mpg123_getformat(self->mp3, NULL, NULL, NULL) != MPG123_OK) {
    return fail(LL_FAILED, "it cannot be read as a sound: %s", mpg123_strerror(self->mp3));
  }
  return LL_OK;
}

/* libsndfile keeps why it could not open a file in one place for all threads. */
static ll_status open_file(decoder *self) {
  static mutex lock;
  mutex_lock(&lock);
  self->file = sf_open_virtual(&reader, SFM_READ, &self->info, self->bytes);
  ll_status status =
      self->file ? LL_OK : fail(LL_FAILED, "it cannot be read as a sound: %s", sf_strerror(NULL));
  mutex_unlock(&lock);
  return status;
}

ll_status decoder_open(decoder *self, const char *path) {
  size_t size = 0;
  const char *bundled = bundle_stream(path, &size);
  *self = (decoder){.bytes = bundled ? SDL_RWFromConstMem(bundled, (int)size)
                                     : SDL_RWFromFile(path, "rb")};
  if (!self->bytes) {
    return fail(LL_FAILED, "it cannot be opened");
  }
  if (open_file(self) != LL_OK) {
    SDL_RWclose(self->bytes);
    return LL_FAILED;
  }
  bool is_mp3 = (self->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
  if (check(&self->info) != LL_OK || (is_mp3 && open_mp3(self) != LL_OK)) {
    decoder_close(self);
    return LL_FAILED;
  }
  self->format = self->info.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
  return LL_OK;
}

void decoder_close(decoder *self) {
  mpg123_delete(self->mp3);
  sf_close(self->file);
  SDL_RWclose(self->bytes);
}

int64_t decoder_length(decoder *self) {
  if (self->mp3) {
    return mpg123_scan(self->mp3) == MPG123_OK ? mpg123_length(self->mp3) : 0;
  }
  return self->info.frames;
}

bool decoder_seek(decoder *self, int64_t frame) {
  return self->mp3 ? mpg123_seek(self->mp3, frame, SEEK_SET) >= 0
                   : sf_seek(self->file, frame, SEEK_SET) >= 0;
}

static int64_t read_mp3(decoder *self, int16_t *samples, int64_t frames) {
  size_t frame_size = self->info.channels * sizeof *samples, size = 0;
  mpg123_read(self->mp3, samples, frames * frame_size, &size);
  return size / frame_size;
}

/* Asked for integers, libsndfile leaves float files unscaled and wraps lossy ones' peaks round. */
static int64_t read_floats(decoder *self, int16_t *samples, int64_t frames) {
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

int64_t decoder_read(decoder *self, int16_t *samples, int64_t frames) {
  return self->mp3 ? read_mp3(self, samples, frames) : read_floats(self, samples, frames);
}
