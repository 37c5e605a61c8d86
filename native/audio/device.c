/* Opens and closes devices, on a thread that lasts as long as the process. When the device goes or
   the default changes, the output destroys its voices and has the new one opened here. Playbacks
   keep their time without a voice, and start new ones. */
#define AL_ALEXT_PROTOTYPES
#include "audio/device.h"

#include "audio/fades.h"
#include "base/error.h"
#include "platform/process.h"
#include "platform/sound_server.h"
#include "platform/thread.h"

#include <AL/alext.h>
#include <SDL_stdinc.h>

enum {
  SOURCE_COUNT = LL_MAX_VOICES + MAX_FADES,
};

static const double RETRY_SECONDS = 0.5, PATIENCE_SECONDS = 3;

static struct {
  mutex lock;
  condition changed;
  thread *thread;
  bool searching;
  bool busy;    /* in a call that may never return */
  bool stalled; /* that call has outlasted a wait */
  ALCcontext *to_close, *found;
  double next_try; /* by ll_clock */
  uint64_t tries;
} worker;

static ALCcontext *create_context(ALCdevice *device, const ALCint *attributes) {
  ALCcontext *context = device ? alcCreateContext(device, attributes) : NULL;
  if (device && !context) {
    alcCloseDevice(device);
  }
  return context;
}

static ALCcontext *open_speakers(void) {
  static const ALCint attributes[] = {ALC_MONO_SOURCES, SOURCE_COUNT, 0};
  return create_context(alcOpenDevice(NULL), attributes);
}

static void close_context(ALCcontext *context) {
  ALCdevice *device = alcGetContextsDevice(context);
  alcDestroyContext(context);
  alcCloseDevice(device);
}

/* Each sound system that is tried and missing complains at length, which would bury our one line.
   A search cannot mute the whole process, so OpenAL is told to be quiet before its first use. */
static int mute_errors(void) {
  SDL_setenv("ALSOFT_LOGLEVEL", "0", false);
  return process_mute_errors();
}

ALCcontext *device_open_loopback(void) {
  /* clang-format off */
  static const ALCint stereo_floats[] = {
      ALC_MONO_SOURCES, SOURCE_COUNT,
      ALC_FREQUENCY, LL_LOOPBACK_RATE,
      ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
      ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
      0};
  /* clang-format on */
  int errors = mute_errors();
  ALCcontext *context = create_context(alcLoopbackOpenDeviceSOFT(NULL), stereo_floats);
  process_unmute_errors(errors);
  return context;
}

void device_close_loopback(ALCcontext *context) {
  close_context(context);
}

/* The lock is held before and after, but not meanwhile. */
static void close_or_try(void) {
  ALCcontext *old = worker.to_close;
  ALCcontext *opened = NULL;
  worker.to_close = NULL;
  worker.busy = true;
  mutex_unlock(&worker.lock);
  if (old) {
    close_context(old);
  } else {
    sound_server_refresh();
    sound_server_take_change(); /* This try allows for every change so far. */
    opened = open_speakers();
  }
  mutex_lock(&worker.lock);

  worker.busy = worker.stalled = false;
  if (!old) {
    /* The tries are spaced out, even those of a device that opens and is lost at once. */
    worker.next_try = ll_clock() + RETRY_SECONDS;
    worker.tries++;
    *(worker.searching ? &worker.found : &worker.to_close) = opened;
  }
  condition_broadcast(&worker.changed);
}

static void work(void *unused) {
  (void)unused;
  mutex_lock(&worker.lock);
  while (true) {
    bool wanted = worker.searching && !worker.found;
    double now = ll_clock();
    if (worker.to_close || (wanted && now >= worker.next_try)) {
      close_or_try();
    } else if (wanted) {
      condition_wait_for(&worker.changed, &worker.lock, worker.next_try - now);
    } else {
      condition_wait(&worker.changed, &worker.lock);
    }
  }
}

/* Returns with the lock held. There is one device at a time, so `old` displaces no other. */
static void ask(ALCcontext *old, bool searching) {
  if (!worker.thread) {
    worker.thread = thread_start("lluna device", work, NULL);
  }
  mutex_lock(&worker.lock);
  if (old || worker.found) {
    worker.to_close = old ? old : worker.found;
    worker.found = NULL;
  }
  worker.searching = searching;
  condition_broadcast(&worker.changed);
}

/* With the lock held. False if the thread has stalled, now or before. */
static bool await_change(void) {
  if (!worker.stalled && !condition_wait_for(&worker.changed, &worker.lock, PATIENCE_SECONDS)) {
    worker.stalled = worker.busy;
    return false;
  }
  return !worker.stalled;
}

void device_search(ALCcontext *old) {
  ask(old, true);
  mutex_unlock(&worker.lock);
}

void device_search_now(void) {
  int errors = mute_errors();
  ask(NULL, true);
  worker.next_try = 0;
  for (uint64_t before = worker.tries; worker.tries == before && await_change();) {
  }
  mutex_unlock(&worker.lock);
  process_unmute_errors(errors);
}

ALCcontext *device_take_found(void) {
  mutex_lock(&worker.lock);
  ALCcontext *found = worker.found;
  worker.found = NULL;
  worker.searching &= !found;
  mutex_unlock(&worker.lock);
  return found;
}

void device_close(ALCcontext *old) {
  ask(old, false);
  while ((worker.busy || worker.to_close) && await_change()) {
  }
  mutex_unlock(&worker.lock);
}
