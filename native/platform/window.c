/* The process's one window and its OpenGL context. */
#include "platform/window.h"

#include "base/error.h"
#include "platform/video.h"

#include <SDL.h>

enum {
  MAX_CLOSE_HOOKS = 16,
  MAX_SIZE = 16384,
};

static struct {
  SDL_Window *handle;
  SDL_GLContext context;
  int width, height; /* what it returns to from fullscreen */
  SDL_Cursor *cursors[LL_CURSOR_COUNT];
  char *clipboard;
  void (*close_hooks[MAX_CLOSE_HOOKS])(void);
  int close_hook_count;
} window;

ll_status ll_window_open(const ll_window_desc *desc) {
  if (window.handle) {
    return fail(LL_INVALID, "the window is already open");
  }
  if (video_start(desc->offscreen) != LL_OK) {
    return LL_FAILED;
  }

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

  uint32_t flags = SDL_WINDOW_OPENGL | (desc->fixed_size ? 0 : SDL_WINDOW_RESIZABLE) |
                   (desc->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  window.handle = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   desc->width, desc->height, flags);
  window.context = window.handle ? SDL_GL_CreateContext(window.handle) : NULL;
  if (!window.context) {
    fail(LL_FAILED, "the graphics driver does not offer OpenGL 4.5, which Lluna needs (%s)",
         SDL_GetError());
    ll_window_close();
    return LL_FAILED;
  }

  window.width = desc->width;
  window.height = desc->height;
  SDL_GL_SetSwapInterval(desc->vsync);
  return LL_OK;
}

void ll_window_close(void) {
  ll_gamepads_enable(false);
  while (window.close_hook_count > 0) {
    window.close_hooks[--window.close_hook_count]();
  }
  for (int cursor = 0; cursor < LL_CURSOR_COUNT; cursor++) {
    SDL_FreeCursor(window.cursors[cursor]);
  }
  SDL_free(window.clipboard);
  if (window.context) {
    SDL_GL_DeleteContext(window.context);
  }
  if (window.handle) {
    SDL_DestroyWindow(window.handle);
  }
  video_stop();
  memset(&window, 0, sizeof window);
}

bool window_is_open(void) {
  return window.context != NULL;
}

void *window_gl_function(const char *name) {
  return SDL_GL_GetProcAddress(name);
}

void window_on_close(void (*release)(void)) {
  SDL_assert_release(window.close_hook_count < MAX_CLOSE_HOOKS);
  window.close_hooks[window.close_hook_count++] = release;
}

void ll_window_swap(void) {
  SDL_GL_SwapWindow(window.handle);
}

void ll_window_set_title(const char *title) {
  SDL_SetWindowTitle(window.handle, title);
}

void ll_window_set_icon(int32_t width, int32_t height, const void *pixels) {
  SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, width, height, 32,
                                                         4 * width, SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window.handle, icon);
  SDL_FreeSurface(icon);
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
    SDL_SetWindowSize(window.handle, width, height);
  }
  return LL_OK;
}

void ll_window_set_vsync(bool vsync) {
  SDL_GL_SetSwapInterval(vsync);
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
    SDL_GetWindowSize(window.handle, &window.width, &window.height);
  }
  if (SDL_SetWindowFullscreen(window.handle, flags) != 0) {
    return fail(LL_FAILED, "cannot switch fullscreen: %s", SDL_GetError());
  }
  /* SDL leaves this to the window manager, which knows of no size asked for meanwhile. */
  if (was_fullscreen && !fullscreen) {
    SDL_SetWindowSize(window.handle, window.width, window.height);
  }
  return LL_OK;
}

bool ll_window_is_fullscreen(void) {
  return window.handle && (SDL_GetWindowFlags(window.handle) & SDL_WINDOW_FULLSCREEN);
}

void ll_window_lock_cursor(bool locked) {
  if (window.handle) {
    SDL_SetRelativeMouseMode(locked);
  }
}

ll_status ll_window_set_cursor(int32_t cursor) {
  static const SDL_SystemCursor shapes[LL_CURSOR_COUNT] = {
      [LL_CURSOR_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
      [LL_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
      [LL_CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
      [LL_CURSOR_RESIZE_X] = SDL_SYSTEM_CURSOR_SIZEWE,
      [LL_CURSOR_RESIZE_Y] = SDL_SYSTEM_CURSOR_SIZENS,
      [LL_CURSOR_REFUSE] = SDL_SYSTEM_CURSOR_NO,
  };
  if (cursor < 0 || cursor >= LL_CURSOR_COUNT) {
    return fail(LL_INVALID, "there is no cursor shape %d", cursor);
  }

  if (!window.cursors[cursor]) {
    window.cursors[cursor] = SDL_CreateSystemCursor(shapes[cursor]);
  }
  SDL_SetCursor(window.cursors[cursor]);
  return LL_OK;
}

void ll_text_input_enable(bool enabled) {
  if (enabled) {
    SDL_StartTextInput();
    /* An input method may commit what it was composing when it was stopped. */
    SDL_PumpEvents();
    SDL_FlushEvent(SDL_TEXTINPUT);
  } else {
    SDL_StopTextInput();
  }
}

void ll_text_input_place(int32_t x, int32_t y, int32_t height) {
  SDL_SetTextInputRect(&(SDL_Rect){x, y, 1, height});
}

const char *ll_clipboard_get(void) {
  SDL_free(window.clipboard);
  window.clipboard = SDL_GetClipboardText();
  return window.clipboard;
}

void ll_clipboard_set(const char *text) {
  SDL_SetClipboardText(text);
}
