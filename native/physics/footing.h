/* What a character can stand on. It is judged by the shape of the ground alone, so the answer is
   the same however fast the character comes at it. */
#pragma once

#include "physics/probe.h"

/* Keeps a step of exactly the greatest height usable, in metres. */
#define STEP_SLACK 3e-3f

/* Whether a surface with that normal is gentle enough to walk on. */
bool footing_walkable(const probe *self, vec3s normal);
/* Finds what carries the capsule where it met an obstacle: gentle ground, or the top of a step
   whose edge or riser it met. `floor` is the height of its last footing, or of its feet in the air.
 */
bool footing_find(const probe *self, const obstacle *met, float floor, footing *found);
/* Whether the capsule touches an edge or a riser of its footing, and not its face. */
bool footing_is_edge(const obstacle *met, const footing *found);
/* Whether the capsule hangs over the edge of its footing, with more than a step's drop below. */
bool footing_overhangs(const probe *self, const obstacle *met, const footing *found);
