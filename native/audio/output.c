/* The OpenAL device and context, open for as long as anything holds them. */
#define AL_ALEXT_PROTOTYPES
#include "audio/output.h"

#include "audio/fades.h"
#include "audio/sound.h"
#include "audio/voice.h"
#include "base/error.h"
#include "base/pool.h"
#include "platform/system.h"

#include <AL/alext.h>
#include <SDL_timer.h>
#include <string.h>

enum {
  MAX_HOLDS = 64,
  RENDER_SLICE = 1024, /* frames; too few for any stream to run dry */
  RAMP_FRAMES = 256,
  SOURCE_COUNT = LL_MAX_VOICES + MAX_FADES,
  LONGEST_WAIT_MILLISECONDS = 500, /* for a device that has stopped taking sound */
};

static pool holds = POOL(pool_item, "audio output", MAX_HOLDS, ll_output_close);

static struct {
  ALCdevice *device;
  ALCcontext *context;
  bool loopback, suspended;
  bool owes_ramp; /* a suspended loopback has yet to render its way down to silence */
} mixer;

/* Each sound system that is tried and missing complains at length, which would bury our one line.
 */
static ALCdevice *open_speakers(void) {
  int errors = system_mute_errors();
  ALCdevice *device = alcOpenDevice(NULL);
  system_unmute_errors(errors);
  return device;
}

static ll_status open_device(bool loopback) {
  /* clang-format off */
  static const ALCint speakers[] = {ALC_MONO_SOURCES, SOURCE_COUNT, 0};
  static const ALCint stereo_floats[] = {
      ALC_MONO_SOURCES, SOURCE_COUNT,
      ALC_FREQUENCY, LL_LOOPBACK_RATE,
      ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
      ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
      0};
  /* clang-format on */

  ALCdevice *device = loopback ? alcLoopbackOpenDeviceSOFT(NULL) : open_speakers();
  ALCcontext *context =
      device ? alcCreateContext(device, loopback ? stereo_floats : speakers) : NULL;
  if (!context) {
    if (device) {
      alcCloseDevice(device);
    }
    return fail(LL_FAILED, "there is no sound device");
  }

  mixer.device = device;
  mixer.context = context;
  mixer.loopback = loopback;
  alcMakeContextCurrent(context);
  alDistanceModel(AL_NONE);
  return LL_OK;
}

ll_output ll_output_open(bool loopback) {
  if (!mixer.device && open_device(loopback) != LL_OK) {
    return 0;
  }
  const pool_item *hold = pool_add(&holds);
  return hold ? hold->handle : 0;
}

static int64_t read_device(ALCenum what) {
  ALCint64SOFT nanoseconds = 0;
  alcGetInteger64vSOFT(mixer.device, what, 1, &nanoseconds);
  return nanoseconds;
}

static void wait_for_clock(int64_t until) {
  for (int waited = 0; waited < LONGEST_WAIT_MILLISECONDS && output_clock() < until; waited++) {
    SDL_Delay(1);
  }
}

/* A device that is paused or closed drops what it has not played, so this turns everything down,
   and waits until the speakers have got that far. */
static void fade_to_silence(void) {
  alListenerf(AL_GAIN, 0);
  if (mixer.loopback || !(voices_exist() || fades_exist())) {
    return;
  }
  wait_for_clock(output_clock() + RAMP_NANOSECONDS);
  wait_for_clock(output_clock() + output_latency());
}

void ll_output_close(ll_output output) {
  pool_item *hold = pool_find(&holds, output);
  if (!hold) {
    return;
  }
  pool_remove(&holds, hold);
  if (holds.alive > 0) {
    return;
  }

  if (!mixer.suspended) {
    fade_to_silence();
  }
  voices_destroy(0);
  while (fades_cut_oldest()) {
  }
  sounds_leave_output();
  alcMakeContextCurrent(NULL);
  alcDestroyContext(mixer.context);
  alcCloseDevice(mixer.device);
  memset(&mixer, 0, sizeof mixer);
}

void ll_output_suspend(bool suspended) {
  if (!mixer.device || mixer.suspended == suspended) {
    return;
  }
  mixer.suspended = mixer.owes_ramp = suspended;
  if (suspended) {
    fade_to_silence();
  } else {
    alListenerf(AL_GAIN, 1);
  }
  if (!mixer.loopback) {
    (suspended ? alcDevicePauseSOFT : alcDeviceResumeSOFT)(mixer.device);
  }
}

ll_status ll_output_render(float *samples, int32_t frames) {
  if (!mixer.loopback || frames < 0) {
    return fail(LL_INVALID, "cannot render %d frames: that needs a loopback output", frames);
  }

  memset(samples, 0, sizeof *samples * 2 * frames);
  if (mixer.owes_ramp) {
    mixer.owes_ramp = false;
    alcRenderSamplesSOFT(mixer.device, samples, frames < RAMP_FRAMES ? frames : RAMP_FRAMES);
  }
  for (int64_t done = 0; done < frames && !mixer.suspended; done += RENDER_SLICE) {
    voices_refill();
    alcRenderSamplesSOFT(mixer.device, samples + 2 * done,
                         frames - done < RENDER_SLICE ? frames - done : RENDER_SLICE);
  }
  ll_output_sweep();
  return LL_OK;
}

int64_t output_clock(void) {
  return read_device(ALC_DEVICE_CLOCK_SOFT);
}

int64_t output_latency(void) {
  return read_device(ALC_DEVICE_LATENCY_SOFT);
}

bool output_is_open(void) {
  return mixer.device != NULL;
}

bool output_is_loopback(void) {
  return mixer.loopback;
}
