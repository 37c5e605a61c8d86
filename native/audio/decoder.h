/* Reads a sound file as 16-bit samples. */
#pragma once

#include "lluna.h"

#include <AL/al.h>
#include <SDL_rwops.h>
#include <sndfile.h>

typedef struct decoder {
  SDL_RWops *bytes;
  SNDFILE *file;
  SF_INFO info;
  ALenum format;
} decoder;

/* Fails unless the file is mono or stereo, at a rate that can be played. */
ll_status decoder_open(decoder *self, const char *path);
void decoder_close(decoder *self);

bool decoder_is_mp3(const decoder *self);
/* How much of the file, from 0 to 1, lies past what has been read. */
double decoder_unread_share(decoder *self);

/* False if the file has no such frame. */
bool decoder_seek(decoder *self, int64_t frame);

/* Returns how many frames there were. It may be called on any thread. */
int64_t decoder_read(decoder *self, int16_t *samples, int64_t frames);
