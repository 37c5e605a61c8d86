/* What sounds and the output need from voices. */
#pragma once

#include "audio/sound_data.h"

/* As ll_voice_start, on an output that has a device. */
ll_voice voice_start(sound *played, double from, const ll_voice_desc *desc);
/* Destroys the voices of one sound, or with NULL those of all. */
void voices_destroy(const sound *of);
bool voices_exist(void);
/* Tops up the voices that stream to a loopback output. */
void voices_refill(void);
