/* A loaded sound, as voices and streams read it. */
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
