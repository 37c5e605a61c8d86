/* A capsule that walks up slopes and steps, slides along walls and rides platforms. */
#pragma once

#include "physics/storage.h"

/* One comes before Bullet's step, and the other after it, when all else has moved. */
void character_prepare(body_data *body);
void character_step(body_data *body, float seconds);
