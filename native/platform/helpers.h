/* Sharing one large loop between processors. */
#pragma once

#include <stdint.h>

typedef void shared_work(void *argument, uint32_t first, uint32_t count);

/* Calls `work` on several threads, this one among them, for ranges of at most `range` that together
   cover 0 to `count` once. It returns when all are done. Only the main thread may call it. */
void helpers_share(shared_work *work, void *argument, uint32_t count, uint32_t range);
