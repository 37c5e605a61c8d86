/* Opens devices: the first at once, and any later one without holding up the main thread. */
#define AL_ALEXT_PROTOTYPES
#include "audio/device.h"

#include "audio/fades.h"
#include "audio/sound_server.h"
#include "platform/system.h"

#include <AL/alext.h>
#include <SDL.h>
#include <stdarg.h>

enum {
  SOURCE_COUNT = LL_MAX_VOICES + MAX_FADES,
  RETRY_MILLISECONDS = 500,
};

static struct {
  SDL_Thread *thread;
  SDL_sem *cancelled;
  void *found;
  uint64_t tried_at; /* in SDL's ticks */
} search;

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

static ALCcontext *open_loopback(void) {
  /* clang-format off */
  static const ALCint stereo_floats[] = {
      ALC_MONO_SOURCES, SOURCE_COUNT,
      ALC_FREQUENCY, LL_LOOPBACK_RATE,
      ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
      ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
      0};
  /* clang-format on */
  return create_context(alcLoopbackOpenDeviceSOFT(NULL), stereo_floats);
}

/* Each sound system that is tried and missing complains at length, which would bury our one line.
   A search cannot mute the whole process, so OpenAL is told to be quiet before its first use. */
ALCcontext *device_open(bool loopback) {
  SDL_setenv("ALSOFT_LOGLEVEL", "0", false);
  int errors = system_mute_errors();
  ALCcontext *context = loopback ? open_loopback() : open_speakers();
  system_unmute_errors(errors);
  return context;
}

void device_close(ALCcontext *context) {
  if (context) {
    ALCdevice *device = alcGetContextsDevice(context);
    alcDestroyContext(context);
    alcCloseDevice(device);
  }
}

static void ignore_alsa_error(const char *file, int line, const char *function, int error,
                              const char *format, va_list arguments) {
  (void)file, (void)line, (void)function, (void)error, (void)format, (void)arguments;
}

/* OpenAL keeps to ALSA if no sound server ran at its first use. ALSA learns of a new card or server
   only by reading its configuration again. This also silences its errors on the calling thread. */
static void refresh_alsa(void) {
  void *alsa = SDL_LoadObject("libasound.so.2");
  if (!alsa) {
    return;
  }
  void *(*set_error_handler)(__typeof__(ignore_alsa_error) *) =
      SDL_LoadFunction(alsa, "snd_lib_error_set_local");
  int (*drop_configuration)(void) = SDL_LoadFunction(alsa, "snd_config_update_free_global");
  if (set_error_handler && drop_configuration) {
    set_error_handler(ignore_alsa_error);
    drop_configuration();
  }
  SDL_UnloadObject(alsa);
}

/* Spaces out the tries, even of a device that opens and is lost at once. False if cancelled. */
static bool await_next_try(void) {
  uint64_t since = SDL_min(SDL_GetTicks64() - search.tried_at, RETRY_MILLISECONDS);
  bool cancelled = SDL_SemWaitTimeout(search.cancelled, RETRY_MILLISECONDS - since) == 0;
  search.tried_at = SDL_GetTicks64();
  return !cancelled;
}

static int run_search(void *old) {
  device_close(old);
  ALCcontext *found = NULL;
  while (!found && await_next_try()) {
    refresh_alsa();
    sound_server_take_change(); /* This try allows for every change so far. */
    found = open_speakers();
  }
  SDL_AtomicSetPtr(&search.found, found);
  return 0;
}

void device_search(ALCcontext *old) {
  search.cancelled = SDL_CreateSemaphore(0);
  search.thread = SDL_CreateThread(run_search, "lluna device", old);
}

static ALCcontext *end_search(void) {
  SDL_WaitThread(search.thread, NULL);
  SDL_DestroySemaphore(search.cancelled);
  search.thread = NULL;
  search.cancelled = NULL;
  return SDL_AtomicSetPtr(&search.found, NULL);
}

ALCcontext *device_take_found(void) {
  return SDL_AtomicGetPtr(&search.found) ? end_search() : NULL;
}

void device_cancel_search(void) {
  if (search.cancelled) {
    SDL_SemPost(search.cancelled);
    device_close(end_search());
  }
}
