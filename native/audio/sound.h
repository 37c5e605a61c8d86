/* What voices and the output need from loaded sounds. */
#pragma once

#include "base/pool.h"

#include <AL/al.h>

typedef struct sound {
  pool_item item;
  ll_sound_info info;
  char *path;       /* of one that streams */
  int16_t *samples; /* of any other */
  int64_t frames;
  ALenum format;
  ALuint buffer;
} sound;

/* NULL, with the error set, if the handle is stale. */
sound *sound_get(ll_sound handle);
/* The samples as the open output holds them. */
ALuint sound_buffer(sound *self);
/* Takes every sound's buffer back from an output that is closing. */
void sounds_leave_output(void);
