/* Connecting to the display and loading the graphics driver, which is most of a launch. Another
   thread does it while the Lua modules load. */
#include "platform/video.h"

#include "base/error.h"
#include "platform/wayland.h"

#include <SDL.h>
#include <locale.h>

/* Between ll_window_prepare and the first need of its work. */
static SDL_Thread *preparing;
static locale_t own_locale;

typedef enum preparation {
  PREPARED_NOTHING,
  PREPARED_X11,
  FOUND_SCALED_OUTPUT,
} preparation;

static preparation prepared;

/* NULL if it is not set, or empty. */
static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value && value[0] ? value : NULL;
}

/* Whether there is a Wayland compositor that scales one of its outputs. It would stretch an X11
   window there, which blurs it. Elsewhere X11 does better with SDL 2: a window has its icon and the
   desktop's own title bar, and is told when it is minimised. */
static bool has_scaled_output(void) {
  if (!variable("WAYLAND_DISPLAY") || wayland_lacks_seat()) {
    return false;
  }

  /* libdecor may load all of GTK. */
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_WAYLAND_ALLOW_LIBDECOR, "0", SDL_HINT_DEFAULT);
  bool answers = SDL_VideoInit("wayland") == 0, scaled = false;
  for (int display = 0; answers && display < SDL_GetNumVideoDisplays(); display++) {
    SDL_DisplayMode pixels, points;
    scaled |= SDL_GetDisplayMode(display, 0, &pixels) == 0 &&
              SDL_GetDesktopDisplayMode(display, &points) == 0 && pixels.w > points.w;
  }
  if (answers) {
    SDL_VideoQuit();
  }
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_WAYLAND_ALLOW_LIBDECOR, "1", SDL_HINT_DEFAULT);
  return scaled;
}

static bool has_choice(void) {
  return variable("DISPLAY") && !variable("SDL_VIDEODRIVER");
}

static void set_hints(void) {
  /* Without the last hint a click that focuses the window would be swallowed. */
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  /* Otherwise a composition of over 31 bytes comes in pieces. */
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");

  /* llvmpipe has a second rasteriser for simple 2D work, which rounds otherwise. A pixel would
     change with the area that is repainted. */
  SDL_setenv("LP_PERF", "no_rast_linear", false);
}

static bool start_driver(const char *name) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, name, SDL_HINT_OVERRIDE);
  return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
}

static int prepare(void *unused) {
  (void)unused;
  if (has_scaled_output()) {
    return FOUND_SCALED_OUTPUT;
  }
  if (!start_driver("x11")) {
    return PREPARED_NOTHING;
  }
  /* Making the window tries again, and reports a failure. */
  SDL_GL_LoadLibrary(NULL);
  return PREPARED_X11;
}

void ll_window_prepare(void) {
  /* Only X11 is known not to mind which thread starts it. */
  if (preparing || SDL_WasInit(SDL_INIT_VIDEO) || !has_choice()) {
    return;
  }
  set_hints();

  /* SDL changes the process's locale while it opens the input method. Numbers are read by that. */
  own_locale = checked_memory(duplocale(LC_GLOBAL_LOCALE));
  uselocale(own_locale);
  preparing = SDL_CreateThread(prepare, "video", NULL);
}

static void finish_preparing(void) {
  if (preparing) {
    int result = PREPARED_NOTHING;
    SDL_WaitThread(preparing, &result);
    preparing = NULL;
    prepared = result;
  }
  if (own_locale) {
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(own_locale);
    own_locale = NULL;
  }
}

void video_stop(void) {
  finish_preparing();
  prepared = PREPARED_NOTHING;
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

bool video_prefers_wayland(void) {
  finish_preparing();
  if (prepared != PREPARED_NOTHING) {
    return prepared == FOUND_SCALED_OUTPUT;
  }
  set_hints();
  return has_choice() && has_scaled_output();
}

static ll_status explain_no_display(void) {
  const char *x11 = variable("DISPLAY"), *wayland = variable("WAYLAND_DISPLAY");
  if (variable("SDL_VIDEODRIVER")) {
    return fail(LL_FAILED, "cannot open a window on the display that SDL_VIDEODRIVER asks for: %s",
                SDL_GetError());
  }
  void *library = x11 && !wayland ? SDL_LoadObject("libX11.so.6") : NULL;
  SDL_UnloadObject(library);
  if (x11 && !wayland && !library) {
    return fail(LL_FAILED, "cannot open a window on X11 display %s: libX11 is not installed", x11);
  }
  if (x11 && wayland) {
    return fail(LL_FAILED,
                "cannot open a window: neither X11 display %s nor Wayland display %s answers", x11,
                wayland);
  }
  if (x11 || wayland) {
    return fail(LL_FAILED, "cannot open a window: %s display %s does not answer",
                x11 ? "X11" : "Wayland", x11 ? x11 : wayland);
  }
  return fail(LL_FAILED, "cannot open a window: there is no display (neither DISPLAY nor "
                         "WAYLAND_DISPLAY is set)");
}

ll_status video_start(video_system system) {
  finish_preparing();
  if (prepared == PREPARED_X11) {
    if (system == VIDEO_ANY) {
      return LL_OK;
    }
    video_stop();
  }
  set_hints();

  if (system == VIDEO_OFFSCREEN) {
    return start_driver("offscreen") ? LL_OK
                                     : fail(LL_FAILED, "cannot draw offscreen: %s", SDL_GetError());
  }

  /* Left to itself, SDL falls back to an invisible window when there is no display. */
  const char *asked = variable("SDL_VIDEODRIVER");
  if (system == VIDEO_ANY && !asked && start_driver("x11")) {
    return LL_OK;
  }
  bool wayland = asked ? strstr(asked, "wayland") : variable("WAYLAND_DISPLAY");
  if (wayland && wayland_lacks_seat()) {
    return fail(LL_FAILED, "cannot open a window: the Wayland display has no keyboard or mouse");
  }
  return (asked || wayland) && start_driver(asked ? asked : "wayland") ? LL_OK
                                                                       : explain_no_display();
}
