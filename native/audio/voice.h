/* What sounds and the output need from voices. */
#pragma once

#include "lluna.h"

/* Destroys the voices of one sound, or with 0 those of all. */
void voices_destroy(ll_sound of);
bool voices_exist(void);
/* Tops up the voices that stream to a loopback output. */
void voices_refill(void);
