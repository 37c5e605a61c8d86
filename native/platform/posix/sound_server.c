/* OpenAL stays on the device that it opened, and asking it for the default one holds a lock that
   every frame needs. So the sound server is asked to tell. */
#include "platform/sound_server.h"

#include <SDL.h>
#include <pulse/pulseaudio.h>

/* Loaded by name, so that a game also starts on a system that has only ALSA. */
#define PULSE_FUNCTIONS(X)                                                                         \
  X(context_connect)                                                                               \
  X(context_disconnect)                                                                            \
  X(context_get_server_info)                                                                       \
  X(context_get_state)                                                                             \
  X(context_new)                                                                                   \
  X(context_set_state_callback)                                                                    \
  X(context_set_subscribe_callback)                                                                \
  X(context_subscribe)                                                                             \
  X(context_unref)                                                                                 \
  X(gettimeofday)                                                                                  \
  X(operation_unref)                                                                               \
  X(threaded_mainloop_free)                                                                        \
  X(threaded_mainloop_get_api)                                                                     \
  X(threaded_mainloop_new)                                                                         \
  X(threaded_mainloop_start)                                                                       \
  X(threaded_mainloop_stop)

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DECLARE(name) __typeof__(pa_##name) *name;
#define LOAD(name) missing += !(pulse.name = SDL_LoadFunction(library, "pa_" #name));

enum {
  RECONNECT_SECONDS = 1
};

static struct { PULSE_FUNCTIONS(DECLARE) } pulse;

/* While the loop's thread runs, the main one touches only `changed`. */
static struct {
  pa_threaded_mainloop *loop;
  pa_mainloop_api *api;
  pa_context *context;
  char *default_sink; /* empty with no server, and NULL until that is known */
  SDL_atomic_t changed;
} watch;

static bool load_pulse(void) {
  static void *library;
  library = library ? library : SDL_LoadObject("libpulse.so.0");
  int missing = !library;
  if (library) {
    PULSE_FUNCTIONS(LOAD)
  }
  return missing == 0;
}

static void note_default_sink(const char *name) {
  if (watch.default_sink && SDL_strcmp(watch.default_sink, name) != 0) {
    SDL_AtomicSet(&watch.changed, true);
  }
  SDL_free(watch.default_sink);
  watch.default_sink = SDL_strdup(name);
}

static void forget(pa_operation *operation) {
  if (operation) {
    pulse.operation_unref(operation);
  }
}

static void on_server_info(pa_context *context, const pa_server_info *info, void *unused) {
  (void)context, (void)unused;
  if (info) {
    note_default_sink(info->default_sink_name ? info->default_sink_name : "");
  }
}

static void on_event(pa_context *context, pa_subscription_event_type_t type, uint32_t index,
                     void *unused) {
  (void)type, (void)index;
  forget(pulse.context_get_server_info(context, on_server_info, unused));
}

static void connect_to_server(void);

static void on_timer(pa_mainloop_api *api, pa_time_event *timer, const struct timeval *due,
                     void *unused) {
  (void)due, (void)unused;
  api->time_free(timer);
  connect_to_server();
}

static void on_state(pa_context *context, void *unused) {
  pa_context_state_t state = pulse.context_get_state(context);
  if (state == PA_CONTEXT_READY) {
    forget(pulse.context_subscribe(context, PA_SUBSCRIPTION_MASK_SERVER, NULL, NULL));
    forget(pulse.context_get_server_info(context, on_server_info, unused));
  } else if (state == PA_CONTEXT_FAILED) {
    note_default_sink("");
    struct timeval due;
    pulse.gettimeofday(&due)->tv_sec += RECONNECT_SECONDS;
    watch.api->time_new(watch.api, &due, on_timer, NULL);
  }
}

static void disconnect(void) {
  if (watch.context) {
    pulse.context_disconnect(watch.context);
    pulse.context_unref(watch.context);
  }
}

static void connect_to_server(void) {
  disconnect();
  watch.context = pulse.context_new(watch.api, "Lluna");
  if (watch.context) {
    pulse.context_set_state_callback(watch.context, on_state, NULL);
    pulse.context_set_subscribe_callback(watch.context, on_event, NULL);
    pulse.context_connect(watch.context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL);
  }
}

void sound_server_watch(void) {
  watch.loop = load_pulse() ? pulse.threaded_mainloop_new() : NULL;
  if (watch.loop) {
    watch.api = pulse.threaded_mainloop_get_api(watch.loop);
    connect_to_server();
    pulse.threaded_mainloop_start(watch.loop);
  }
}

void sound_server_stop_watching(void) {
  if (watch.loop) {
    pulse.threaded_mainloop_stop(watch.loop);
    disconnect();
    pulse.threaded_mainloop_free(watch.loop);
  }
  SDL_free(watch.default_sink);
  SDL_zero(watch);
}

bool sound_server_take_change(void) {
  return SDL_AtomicSet(&watch.changed, false);
}

static void ignore_alsa_error(const char *file, int line, const char *function, int error,
                              const char *format, ...) {
  (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* OpenAL keeps to ALSA if no sound server ran at its first use. ALSA learns of a new card or server
   only by reading its configuration again. This also silences its errors. */
void sound_server_refresh(void) {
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
