/* Having the driver compile for draws before they are made.

   Linking a program is half of it. Most drivers, and llvmpipe above all, compile machine code at
   the first draw with each pipeline: a program with the state, formats and samplers around it.
   Between the first two calls here, draws only note theirs. Each new one then gets a first draw,
   with stand-ins for its images and buffers, which paints nothing. */
#pragma once

#include "gpu/gpu.h"

/* Returns what the second takes. Unless it is `ahead`, the second makes the first draws, and in a
   dry run there are none. */
gpu_painting gpu_warm_up_begin(bool ahead);
void gpu_warm_up_end(gpu_painting painting);

/* Of a warm-up ahead, tasks make the first draws. A driver may keep machine code for each context,
   so each is then made here too, which finds it in the driver's cache. This takes a step of
   that if one is due. False if the next is not, or is best left to another frame. */
bool gpu_warm_up_step(void);
/* How many are still to be made here. */
uint32_t gpu_warm_up_left(void);
/* How many draws all warm-ups have noted, new or not. */
uint64_t gpu_warm_up_draw_count(void);
