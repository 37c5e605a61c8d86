/* Feeds an OpenAL source from a file, a little ahead of what is heard. */
#pragma once

#include "audio/sound_data.h"

typedef struct stream stream;

/* Starts `source` playing from frame `first`, fading in unless that is 0. NULL if the file cannot
   be read. */
stream *stream_start(const sound *played, int64_t first, const ll_voice_desc *desc, ALuint source);
void stream_destroy(stream *self);

/* Only for a loopback output. On a device, a thread does this, so a long frame makes no gap. */
void stream_refill(stream *self);
/* As ll_voice_time. */
double stream_time(stream *self);
