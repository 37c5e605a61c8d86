/* The sources of voices that have ended, which play on until they have faded to silence. */
#pragma once

#include "audio/stream.h"

enum {
  MAX_FADES = 3 * LL_MAX_VOICES /* Every voice may restart in each frame of a fast game. */
};

/* A source, with the stream or else the buffer that it plays. */
typedef struct playing_source {
  ALuint source, buffer;
  stream *stream;
  int64_t since; /* by the output's clock */
} playing_source;

/* Takes over a source, fades it out and deletes it. */
void fades_add(playing_source playing);
/* Deletes a buffer, as soon as no fade needs it. */
void fades_release_buffer(ALuint buffer);
/* Ends the oldest fade early, to free its source. False if there is none. */
bool fades_cut_oldest(void);
bool fades_exist(void);
/* Deletes those that have been heard to their end. */
void fades_sweep(void);
