/* The device that the output mixes on now, and its clock. */
#define AL_ALEXT_PROTOTYPES
#include "audio/mixer.h"

#include <AL/alext.h>

mixer_state mixer;

bool ll_output_has_device(void) {
  return mixer.device && mixer.leave_by == 0;
}

static int64_t read_device(ALCenum what) {
  ALCint64SOFT nanoseconds = 0;
  alcGetInteger64vSOFT(mixer.device, what, 1, &nanoseconds);
  return nanoseconds;
}

int64_t mixer_clock(void) {
  return read_device(ALC_DEVICE_CLOCK_SOFT);
}

int64_t mixer_latency(void) {
  return read_device(ALC_DEVICE_LATENCY_SOFT);
}

bool mixer_is_connected(void) {
  ALCint connected = ALC_FALSE;
  alcGetIntegerv(mixer.device, ALC_CONNECTED, 1, &connected);
  return connected;
}
