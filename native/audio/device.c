/* Opens and closes devices, on a thread that lasts as long as the process. */
#define AL_ALEXT_PROTOTYPES
#include "audio/device.h"

#include "audio/fades.h"
#include "audio/sound_server.h"
#include "base/error.h"
#include "platform/system.h"

#include <AL/alext.h>
#include <SDL.h>

enum {
  SOURCE_COUNT = LL_MAX_VOICES + MAX_FADES,
  RETRY_MILLISECONDS = 500,
  PATIENCE_MILLISECONDS = 3000,
};

static struct {
  SDL_mutex *lock;
  SDL_cond *changed;
  bool searching;
  bool busy;    /* in a call that may never return */
  bool stalled; /* that call has outlasted a wait */
  ALCcontext *to_close, *found;
  uint64_t next_try; /* in SDL's ticks */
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
  return system_mute_errors();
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
  system_unmute_errors(errors);
  return context;
}

void device_close_loopback(ALCcontext *context) {
  close_context(context);
}

static void ignore_alsa_error(const char *file, int line, const char *function, int error,
                              const char *format, ...) {
  (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* OpenAL keeps to ALSA if no sound server ran at its first use. ALSA learns of a new card or server
   only by reading its configuration again. This also silences its errors. */
static void refresh_alsa(void) {
  static void *alsa;
  alsa = alsa ? alsa : SDL_LoadObject("libasound.so.2");
  if (!alsa) {
    return;
  }
  int (*set_error_handler)(__typeof__(ignore_alsa_error) *) =
      SDL_LoadFunction(alsa, "snd_lib_error_set_handler");
  int (*drop_configuration)(void) = SDL_LoadFunction(alsa, "snd_config_update_free_global");
  if (set_error_handler && drop_configuration) {
    set_error_handler(ignore_alsa_error);
    drop_configuration();
  }
}

/* The lock is held before and after, but not meanwhile. */
static void close_or_try(void) {
  ALCcontext *old = worker.to_close;
  ALCcontext *opened = NULL;
  worker.to_close = NULL;
  worker.busy = true;
  SDL_UnlockMutex(worker.lock);
  if (old) {
    close_context(old);
  } else {
    refresh_alsa();
    sound_server_take_change(); /* This try allows for every change so far. */
    opened = open_speakers();
  }
  SDL_LockMutex(worker.lock);

  worker.busy = worker.stalled = false;
  if (!old) {
    /* The tries are spaced out, even those of a device that opens and is lost at once. */
    worker.next_try = SDL_GetTicks64() + RETRY_MILLISECONDS;
    worker.tries++;
    *(worker.searching ? &worker.found : &worker.to_close) = opened;
  }
  SDL_CondBroadcast(worker.changed);
}

static int work(void *unused) {
  (void)unused;
  SDL_LockMutex(worker.lock);
  while (worker.lock) {
    bool wanted = worker.searching && !worker.found;
    uint64_t now = SDL_GetTicks64();
    if (worker.to_close || (wanted && now >= worker.next_try)) {
      close_or_try();
    } else {
      uint32_t timeout = wanted ? worker.next_try - now : SDL_MUTEX_MAXWAIT;
      SDL_CondWaitTimeout(worker.changed, worker.lock, timeout);
    }
  }
  return 0;
}

/* Returns with the lock held. There is one device at a time, so `old` displaces no other. */
static void ask(ALCcontext *old, bool searching) {
  if (!worker.lock) {
    worker.lock = checked_memory(SDL_CreateMutex());
    worker.changed = checked_memory(SDL_CreateCond());
    SDL_DetachThread(SDL_CreateThread(work, "lluna device", NULL));
  }
  SDL_LockMutex(worker.lock);
  if (old || worker.found) {
    worker.to_close = old ? old : worker.found;
    worker.found = NULL;
  }
  worker.searching = searching;
  SDL_CondBroadcast(worker.changed);
}

/* With the lock held. False if the thread has stalled, now or before. */
static bool await_change(void) {
  if (!worker.stalled && SDL_CondWaitTimeout(worker.changed, worker.lock, PATIENCE_MILLISECONDS)) {
    worker.stalled = worker.busy;
    return false;
  }
  return !worker.stalled;
}

void device_search(ALCcontext *old) {
  ask(old, true);
  SDL_UnlockMutex(worker.lock);
}

void device_search_now(void) {
  int errors = mute_errors();
  ask(NULL, true);
  worker.next_try = 0;
  for (uint64_t before = worker.tries; worker.tries == before && await_change();) {
  }
  SDL_UnlockMutex(worker.lock);
  system_unmute_errors(errors);
}

ALCcontext *device_take_found(void) {
  SDL_LockMutex(worker.lock);
  ALCcontext *found = worker.found;
  worker.found = NULL;
  worker.searching &= !found;
  SDL_UnlockMutex(worker.lock);
  return found;
}

void device_close(ALCcontext *old) {
  ask(old, false);
  while ((worker.busy || worker.to_close) && await_change()) {
  }
  SDL_UnlockMutex(worker.lock);
}
