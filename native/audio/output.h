/* What voices need to know of the output. */
#pragma once

#include "lluna.h"

enum {
  RAMP_NANOSECONDS = 5000000 /* Once this much has been mixed, a change of gain is complete. */
};

/* False once the device has been unplugged, which stops every source on it. */
bool output_is_connected(void);
bool output_is_loopback(void);
/* How many nanoseconds of sound the open output has mixed. It waits for a mix that is under way. */
int64_t output_clock(void);
/* How many nanoseconds it takes for what is mixed to be heard. */
int64_t output_latency(void);
