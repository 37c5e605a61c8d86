/* The process's one window and its OpenGL context. */
#include "platform/window.h"

#include "base/error.h"
#include "platform/events.h"
#include "platform/video.h"
#include "platform/window_size.h"

#include <SDL.h>

enum {
  MAX_CLOSE_HOOKS = 16,
};

static struct {
  SDL_Window *handle;
  SDL_GLContext context;
  SDL_Cursor *cursors[LL_CURSOR_COUNT];
  char *clipboard;
  void (*close_hooks[MAX_CLOSE_HOOKS])(void);
  int close_hook_count;
} window;

static bool create_window(const ll_window_desc *desc) {
  events_start();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

  uint32_t flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI |
                   (desc->fixed_size ? 0 : SDL_WINDOW_RESIZABLE) |
                   (desc->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  window.handle = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   desc->width, desc->height, flags);
  if (!window.handle) {
    return false;
  }

  /* Wayland's first frame has the size that the window has when the context is made. */
  window_size_start(window.handle, desc);
  window.context = SDL_GL_CreateContext(window.handle);
  return window.context != NULL;
}

/* Asks for any OpenGL at all, to learn the device's name and what it does offer. */
static void explain_no_context(void) {
  enum {
    GL_RENDERER_NAME = 0x1F01,
    GL_VERSION_NAME = 0x1F02
  };
  fail(LL_FAILED, "the graphics driver does not start: %s", SDL_GetError());
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 1);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, 0);
  window.context = window.handle ? SDL_GL_CreateContext(window.handle) : NULL;
  const char *(*get_string)(unsigned) = window.context ? window_gl_function("glGetString") : NULL;
  if (get_string) {
    fail(LL_FAILED, "the graphics driver does not offer OpenGL 4.5, which Lluna needs: %s has %s",
         get_string(GL_RENDERER_NAME), get_string(GL_VERSION_NAME));
  }
}

static ll_status open_on(video_system system, const ll_window_desc *desc) {
  if (video_start(system) != LL_OK) {
    return LL_FAILED;
  }
  if (!create_window(desc)) {
    explain_no_context();
    ll_window_close();
    return LL_FAILED;
  }

  SDL_GL_SetSwapInterval(desc->vsync);
  return LL_OK;
}

ll_status ll_window_open(const ll_window_desc *desc) {
  if (window.handle) {
    return fail(LL_INVALID, "the window is already open");
  }
  if (desc->offscreen) {
    return open_on(VIDEO_OFFSCREEN, desc);
  }
  /* Some drivers have OpenGL for X11 alone. */
  if (video_prefers_wayland() && open_on(VIDEO_WAYLAND, desc) == LL_OK) {
    return LL_OK;
  }
  return open_on(VIDEO_ANY, desc);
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
  window_size_stop();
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

void ll_window_set_vsync(bool vsync) {
  SDL_GL_SetSwapInterval(vsync);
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
