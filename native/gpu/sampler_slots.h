/* Keeps llvmpipe from compiling a shader again for what was drawn before it. Private to this
   folder.

   Mesa gives a table no sampler, so its slot keeps the last shader's, and llvmpipe compiles for
   that all the same. So a shader that reads tables follows a draw that fills every slot alike. */
#pragma once

#include "gpu/context.h"

/* Compiles what the next call needs, which otherwise does so itself. */
void sampler_slots_prepare(void);
/* Call it before each draw. */
void sampler_slots_reset(void);
/* Hands the driver the state in force, but draws nothing, and so compiles no machine code. */
void draw_nothing(void);
