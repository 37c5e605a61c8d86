/* The output: open for as long as anything holds it, on whichever device is the default now. */
#define AL_ALEXT_PROTOTYPES
#include "audio/device.h"
#include "audio/fades.h"
#include "audio/mixer.h"
#include "audio/sound.h"
#include "audio/voice.h"
#include "base/error.h"
#include "base/pool.h"
#include "platform/sound_server.h"
#include "platform/thread.h"

#include <AL/alext.h>
#include <string.h>

enum {
  MAX_HOLDS = 64,
  RENDER_SLICE = 1024,             /* frames; too few for any stream to run dry */
  LONGEST_WAIT_MILLISECONDS = 500, /* for a device that has stopped taking sound */
};

static pool holds = POOL(pool_item, "audio output", MAX_HOLDS, ll_output_close);

static bool is_suspended;

static void use_device(ALCcontext *context) {
  mixer.context = context;
  mixer.device = alcGetContextsDevice(context);
  alcMakeContextCurrent(context);
  alDistanceModel(AL_NONE);
}

/* Ends all that plays on the device, and returns it for closing. */
static ALCcontext *leave_device(void) {
  voices_destroy(NULL);
  while (fades_cut_oldest()) {
  }
  sounds_leave_output();
  alcMakeContextCurrent(NULL);

  ALCcontext *context = mixer.context;
  mixer.device = NULL;
  mixer.context = NULL;
  mixer.leave_by = 0;
  return context;
}

static ll_status start(bool loopback) {
  if (!loopback) {
    sound_server_watch();
    device_search_now();
  }
  ALCcontext *context = loopback ? device_open_loopback() : device_take_found();
  if (context) {
    use_device(context);
  } else if (loopback) {
    return fail(LL_FAILED, "OpenAL cannot mix without a device");
  }
  mixer.loopback = loopback;
  return LL_OK;
}

ll_output ll_output_open(bool loopback) {
  if (holds.alive == 0 && start(loopback) != LL_OK) {
    return 0;
  }
  const pool_item *hold = pool_add(&holds);
  return hold ? hold->handle : 0;
}

void ll_output_update(void) {
  if (!mixer.device) {
    ALCcontext *found = device_take_found();
    if (found) {
      use_device(found);
    }
    return;
  }

  if (sound_server_take_change() && mixer.leave_by == 0) {
    voices_destroy(NULL);
    mixer.leave_by = ll_clock() + LONGEST_WAIT_MILLISECONDS / 1000.0;
  }
  fades_sweep();
  bool has_left = mixer.leave_by > 0 && (!fades_exist() || ll_clock() > mixer.leave_by);
  if (has_left || !mixer_is_connected()) {
    device_search(leave_device());
  }
}

static void wait_for_clock(int64_t until) {
  for (int waited = 0; waited < LONGEST_WAIT_MILLISECONDS && mixer_clock() < until; waited++) {
    thread_sleep(0.001);
  }
}

/* A device that is closed drops what it has not played, so this turns everything down,
   and waits until the speakers have got that far. */
static void fade_to_silence(void) {
  alListenerf(AL_GAIN, 0);
  if (mixer.loopback || !mixer_is_connected() || !(voices_exist() || fades_exist())) {
    return;
  }
  wait_for_clock(mixer_clock() + RAMP_NANOSECONDS);
  wait_for_clock(mixer_clock() + mixer_latency());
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

  if (mixer.device) {
    fade_to_silence();
  }
  (mixer.loopback ? device_close_loopback : device_close)(leave_device());
  sound_server_stop_watching();
  memset(&mixer, 0, sizeof mixer);
}

/* The device runs on, because pausing it waits for the sound server. */
void ll_output_suspend(bool suspended) {
  is_suspended = suspended;
  if (suspended) {
    voices_destroy(NULL);
  }
}

bool ll_output_is_suspended(void) {
  return is_suspended;
}

ll_status ll_output_render(float *samples, int32_t frames) {
  if (!mixer.loopback || frames < 0) {
    return fail(LL_INVALID, "cannot render %d frames: that needs a loopback output", frames);
  }

  memset(samples, 0, sizeof *samples * 2 * frames);
  for (int64_t done = 0; done < frames; done += RENDER_SLICE) {
    voices_refill();
    alcRenderSamplesSOFT(mixer.device, samples + 2 * done,
                         frames - done < RENDER_SLICE ? frames - done : RENDER_SLICE);
  }
  fades_sweep();
  return LL_OK;
}
