/* The window's size and scale, and fullscreen. Lluna counts in pixels, and SDL in points. */
#include "platform/window_size.h"

#include "base/error.h"
#include "platform/wayland.h"
#include "platform/x11_scale.h"

#include <math.h>

enum {
  MAX_SIZE = 16384,
  SCALE_STEPS = 120, /* Wayland's scales are multiples of one over this */
  FRAME_ROOM = 64,   /* points for a title bar, and for panels that SDL is not told of */
};

static struct {
  SDL_Window *handle;
  int width, height;  /* in pixels: as last asked for, or as it was before fullscreen */
  double density;     /* as of when the display last had its own mode */
  double least_scale; /* 0 if it keeps its size in pixels */
  double sized_for;   /* the scale; 0 once a window that keeps its pixels has found its output */
} window;

double window_pixel_density(void) {
  int points = 0, pixels = 0;
  if (window.handle) {
    SDL_GetWindowSize(window.handle, &points, NULL);
    SDL_GL_GetDrawableSize(window.handle, &pixels, NULL);
  }
  return points > 0 ? round((double)SCALE_STEPS * pixels / points) / SCALE_STEPS : 1;
}

/* In a display mode of the game's choosing, a point is a pixel whatever the desktop's scale. */
static bool has_own_mode(void) {
  uint32_t fullscreen = SDL_GetWindowFlags(window.handle) & SDL_WINDOW_FULLSCREEN_DESKTOP;
  return fullscreen == SDL_WINDOW_FULLSCREEN;
}

static double desktop_density(void) {
  if (!has_own_mode()) {
    window.density = window_pixel_density();
  }
  return window.density;
}

static bool is_wayland(void) {
  return window.handle && strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0;
}

double ll_window_scale(void) {
  return is_wayland() ? desktop_density() : x11_scale();
}

static int to_points(double pixels) {
  return SDL_max(1, (int)lround(pixels / desktop_density()));
}

static void apply_size(void) {
  SDL_SetWindowSize(window.handle, to_points(window.width), to_points(window.height));
}

/* Shows it in the middle of its display at this size, or maximises it if that has no room. */
static void fit(int width, int height) {
  SDL_Rect room = {0, 0, width, height + FRAME_ROOM};
  SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window.handle), &room);
  bool too_large = width > room.w || height + FRAME_ROOM > room.h;
  width = SDL_min(width, room.w);
  height = SDL_min(height, room.h);

  SDL_SetWindowSize(window.handle, width, height);
  SDL_SetWindowPosition(window.handle, room.x + (room.w - width) / 2,
                        room.y + (room.h - height) / 2);
  /* With libdecor, SDL would ignore the size granted to a hidden window, which ends the program. */
  SDL_ShowWindow(window.handle);
  if (too_large) {
    SDL_MaximizeWindow(window.handle);
  }
}

void window_size_start(SDL_Window *handle, const ll_window_desc *desc) {
  window.handle = handle;
  window.width = desc->width;
  window.height = desc->height;
  window.least_scale = desc->least_scale;
  x11_scale_start(handle);

  if (window.least_scale > 0) {
    window.sized_for = fmax(window.least_scale, ll_window_scale());
    fit(to_points(desc->width * window.sized_for), to_points(desc->height * window.sized_for));
  } else if (desktop_density() > 1) {
    window.sized_for = window.density;
    apply_size();
  }
  SDL_ShowWindow(handle);
}

void window_size_stop(void) {
  x11_scale_stop();
  memset(&window, 0, sizeof window);
}

void window_size_follow_scale(void) {
  int width = 0, height = 0;
  SDL_GetWindowSize(window.handle, &width, &height);
  bool floats =
      !(SDL_GetWindowFlags(window.handle) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN));

  if (has_own_mode()) {
    wayland_unscale(window.handle);
  } else if (window.least_scale > 0) {
    double scale = fmax(window.least_scale, ll_window_scale()), growth = scale / window.sized_for;
    window.sized_for = scale;
    /* Wayland gives the same points more pixels by itself. */
    if (growth != 1 && floats && !is_wayland()) {
      fit(to_points(width * growth), to_points(height * growth));
    }
  } else if (window.sized_for > desktop_density()) {
    /* Until a window shows, SDL gives it the largest of the outputs' scales. */
    if (floats && width == lround(window.width / window.sized_for)) {
      apply_size();
    }
    window.sized_for = 0;
  }
}

void ll_window_size(int32_t *size) {
  size[0] = size[1] = 0;
  SDL_GL_GetDrawableSize(window.handle, &size[0], &size[1]);
}

ll_status ll_window_set_size(int32_t width, int32_t height) {
  if (width < 1 || height < 1 || width > MAX_SIZE || height > MAX_SIZE) {
    return fail(LL_INVALID, "a window cannot be %d by %d pixels", width, height);
  }
  window.width = width;
  window.height = height;
  if (!ll_window_is_fullscreen()) {
    apply_size();
  }
  return LL_OK;
}

bool ll_display_mode_at(int32_t index, ll_display_mode *mode) {
  SDL_DisplayMode found;
  if (!window.handle ||
      SDL_GetDisplayMode(SDL_GetWindowDisplayIndex(window.handle), index, &found) != 0) {
    return false;
  }
  *mode = (ll_display_mode){found.w, found.h, found.refresh_rate};
  return true;
}

ll_status ll_window_set_fullscreen(bool fullscreen, const ll_display_mode *mode) {
  uint32_t flags = fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
  if (fullscreen && mode) {
    SDL_DisplayMode wanted = {
        .w = mode->width, .h = mode->height, .refresh_rate = mode->refresh_rate};
    SDL_DisplayMode nearest;
    if (!SDL_GetClosestDisplayMode(SDL_GetWindowDisplayIndex(window.handle), &wanted, &nearest)) {
      return fail(LL_FAILED, "the display has no mode of %d by %d", mode->width, mode->height);
    }
    SDL_SetWindowDisplayMode(window.handle, &nearest);
    flags = SDL_WINDOW_FULLSCREEN;
  }

  bool was_fullscreen = ll_window_is_fullscreen();
  if (!was_fullscreen) {
    SDL_GL_GetDrawableSize(window.handle, &window.width, &window.height);
    window.density = window_pixel_density();
  }
  if (SDL_SetWindowFullscreen(window.handle, flags) != 0) {
    return fail(LL_FAILED, "cannot switch fullscreen: %s", SDL_GetError());
  }
  /* SDL leaves this to the window manager, which knows of no size asked for meanwhile. */
  if (was_fullscreen && !fullscreen) {
    apply_size();
  }
  return LL_OK;
}

bool ll_window_is_fullscreen(void) {
  return window.handle && (SDL_GetWindowFlags(window.handle) & SDL_WINDOW_FULLSCREEN);
}
