/* The process's one window and its OpenGL context. */
#include "platform/window.h"

#include "base/error.h"

#include <SDL.h>

enum {
  MAX_CLOSE_HOOKS = 16
};

static struct {
  SDL_Window *handle;
  SDL_GLContext context;
  SDL_Cursor *cursors[LL_CURSOR_COUNT];
  char *clipboard;
  void (*close_hooks[MAX_CLOSE_HOOKS])(void);
  int close_hook_count;
} window;

static ll_status start_video(bool offscreen) {
  /* Without the last hint a click that focuses the window would be swallowed. */
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");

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

ll_status ll_window_open(const ll_window_desc *desc) {
  if (window.handle) {
    return fail(LL_INVALID, "the window is already open");
  }
  if (start_video(desc->offscreen) != LL_OK) {
    return LL_FAILED;
  }

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

  window.handle =
      SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, desc->width,
                       desc->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  window.context = window.handle ? SDL_GL_CreateContext(window.handle) : NULL;
  if (!window.context) {
    fail(LL_FAILED, "the graphics driver does not offer OpenGL 4.5, which Lluna needs (%s)",
         SDL_GetError());
    ll_window_close();
    return LL_FAILED;
  }

  SDL_GL_SetSwapInterval(desc->vsync);
  return LL_OK;
}

void ll_window_close(void) {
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
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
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

void ll_window_size(int32_t *size) {
  size[0] = size[1] = 0;
  SDL_GL_GetDrawableSize(window.handle, &size[0], &size[1]);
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

const char *ll_clipboard_get(void) {
  SDL_free(window.clipboard);
  window.clipboard = SDL_GetClipboardText();
  return window.clipboard;
}

void ll_clipboard_set(const char *text) {
  SDL_SetClipboardText(text);
}
