/* Reads a sound file as 16-bit samples. */
#pragma once

#include "lluna.h"

#include <AL/al.h>
#include <SDL_rwops.h>
#include <mpg123.h>
#include <sndfile.h>

typedef struct decoder {
  SDL_RWops *bytes;
  SNDFILE *file;
  mpg123_handle *mp3; /* NULL for other formats */
  SF_INFO info;
  ALenum format;
} decoder;

/* Fails unless the file is mono or stereo, at a rate that can be played. */
ll_status decoder_open(decoder *self, const char *path);
void decoder_close(decoder *self);

/* How many frames the file claims to hold. For an MP3 it goes through the whole file to count. */
int64_t decoder_length(decoder *self);

/* False if the file has no such frame. */
bool decoder_seek(decoder *self, int64_t frame);

/* Returns how many frames there were. It may be called on any thread. */
int64_t decoder_read(decoder *self, int16_t *samples, int64_t frames);
