/* The device that the output mixes on now, and its clock. Only output.c changes it. */
#pragma once

#include "lluna.h"

#include <AL/alc.h>

enum {
  RAMP_NANOSECONDS = 5000000 /* Once this much has been mixed, a change of gain is complete. */
};

typedef struct mixer_state {
  ALCdevice *device; /* NULL while one is searched for */
  ALCcontext *context;
  bool loopback;
  double leave_by; /* while the voices fade out of a device that is no longer the default */
} mixer_state;

extern mixer_state mixer;

/* False once the device has been unplugged, which stops every source on it. */
bool mixer_is_connected(void);
/* How many nanoseconds of sound the open output has mixed. It waits for a mix that is under way. */
int64_t mixer_clock(void);
/* How many nanoseconds it takes for what is mixed to be heard. */
int64_t mixer_latency(void);
