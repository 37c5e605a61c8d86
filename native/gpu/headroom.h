/* Getting memory ready for llvmpipe. Private to this folder.

   llvmpipe sorts a frame's triangles into memory from malloc, so a scene's first frames make the
   heap grow by 10 MB or so. The system hands that out a page at a time, which takes longer than the
   drawing. So a warm-up takes as much in advance, touches it, and leaves it free in the heap. */
#pragma once

#include <stdbool.h>

/* Starts on it, unless that is under way or the driver has a GPU. */
void headroom_start(void);
bool headroom_is_under_way(void);
/* Does a little of it. Call it only while it is under way. */
void headroom_step(void);
