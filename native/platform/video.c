/* Connecting to the display and loading the graphics driver, which is most of a launch. */
#include "platform/video.h"

#include "base/error.h"

#include <SDL.h>
#include <locale.h>

/* Between ll_window_prepare and the first need of its work. */
static SDL_Thread *preparing;
static locale_t own_locale;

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

static int prepare(void *unused) {
  (void)unused;
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    return false;
  }
  /* Making the window tries again, and reports a failure. */
  SDL_GL_LoadLibrary(NULL);
  return true;
}

void ll_window_prepare(void) {
  /* Only X11 is known not to mind which thread starts it. */
  if (preparing || SDL_WasInit(SDL_INIT_VIDEO) || !getenv("DISPLAY") || getenv("SDL_VIDEODRIVER")) {
    return;
  }
  set_hints();
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_DEFAULT);

  /* SDL changes the process's locale while it opens the input method. Numbers are read by that. */
  own_locale = checked_memory(duplocale(LC_GLOBAL_LOCALE));
  uselocale(own_locale);
  preparing = SDL_CreateThread(prepare, "video", NULL);
}

/* Whether that has left video started. */
static bool finish_preparing(void) {
  int started = false;
  SDL_WaitThread(preparing, &started);
  preparing = NULL;
  if (own_locale) {
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(own_locale);
    own_locale = NULL;
  }
  return started;
}

void video_stop(void) {
  finish_preparing();
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

ll_status video_start(bool offscreen) {
  if (finish_preparing()) {
    if (!offscreen) {
      return LL_OK;
    }
    video_stop();
  }
  set_hints();

  /* Left to itself, SDL falls back to an invisible window when there is no display. */
  const char *visible = getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11";
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, offscreen ? "offscreen" : visible,
                          offscreen ? SDL_HINT_OVERRIDE : SDL_HINT_DEFAULT);
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
    return LL_OK;
  }

  if (offscreen) {
    return fail(LL_FAILED, "cannot draw offscreen: %s", SDL_GetError());
  }
  const char *display = getenv("DISPLAY");
  if (!display || !display[0]) {
    return fail(LL_FAILED, "cannot open a window: there is no display (DISPLAY is not set)");
  }
  return fail(LL_FAILED, "cannot open a window: display %s does not answer", display);
}
