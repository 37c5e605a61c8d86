/* The second OpenGL context, through GLX or EGL, whichever SDL has loaded. SDL's own calls will not
   do: they make it on the window's thread, which costs that a frame, and need a second window. */
#include "platform/shared_context.h"

#include "base/error.h"

#include <dlfcn.h>
#include <stdlib.h>

enum {
  GLX_PBUFFER_BIT = 4,
  GLX_DRAWABLE_TYPE = 0x8010,
  GLX_PBUFFER_HEIGHT = 0x8040,
  GLX_PBUFFER_WIDTH = 0x8041,
  EGL_HEIGHT = 0x3056,
  EGL_WIDTH = 0x3057,
  GLX_SCREEN = 0x800C,
  GLX_FBCONFIG_ID = 0x8013,
  GLX_CONTEXT_MAJOR_VERSION = 0x2091,
  GLX_CONTEXT_MINOR_VERSION = 0x2092,
  EGL_CONFIG_ID = 0x3028,
  EGL_NONE = 0x3038,
  EGL_CONTEXT_MAJOR_VERSION = 0x3098,
  EGL_OPENGL_API = 0x30A2,
  EGL_CONTEXT_MINOR_VERSION = 0x30FB,
};

struct shared_context {
  void *library;
  bool egl;
  void *display, *config, *window_context, *context, *surface;
};

/* Calls a function of the library, which returns `result` and takes arguments of `types`. */
#define CALL(self, result, name, types, ...)                                                       \
  ((result(*) types)dlsym((self)->library, name))(__VA_ARGS__)

static bool find_glx(shared_context *self) {
  self->window_context = CALL(self, void *, "glXGetCurrentContext", (void));
  if (!self->window_context) {
    return false;
  }
  self->display = CALL(self, void *, "glXGetCurrentDisplay", (void));

  int wanted[] = {GLX_FBCONFIG_ID, 0, 0}, screen = 0, count = 0;
  int (*query)(void *, void *, int, int *) = dlsym(self->library, "glXQueryContext");
  query(self->display, self->window_context, GLX_FBCONFIG_ID, &wanted[1]);
  query(self->display, self->window_context, GLX_SCREEN, &screen);
  void **configs = CALL(self, void **, "glXChooseFBConfig", (void *, int, const int *, int *),
                        self->display, screen, wanted, &count);
  self->config = configs && count ? configs[0] : NULL;
  free((void *)configs); /* which is all that XFree does */
  return self->config != NULL;
}

static bool find_egl(shared_context *self) {
  self->window_context = CALL(self, void *, "eglGetCurrentContext", (void));
  if (!self->window_context) {
    return false;
  }
  self->display = CALL(self, void *, "eglGetCurrentDisplay", (void));

  int wanted[] = {EGL_CONFIG_ID, 0, EGL_NONE}, count = 0;
  CALL(self, unsigned, "eglQueryContext", (void *, void *, int, int *), self->display,
       self->window_context, EGL_CONFIG_ID, &wanted[1]);
  CALL(self, unsigned, "eglChooseConfig", (void *, const int *, void **, int, int *), self->display,
       wanted, &self->config, 1, &count);
  return count > 0;
}

static shared_context *prepare(const char *library, bool egl) {
  shared_context self = {.library = dlopen(library, RTLD_LAZY | RTLD_NOLOAD), .egl = egl};
  if (self.library && (egl ? find_egl : find_glx)(&self)) {
    return duplicate(&self, 1, sizeof self);
  }
  if (self.library) {
    dlclose(self.library);
  }
  return NULL;
}

shared_context *shared_context_prepare(void) {
  shared_context *self = prepare("libEGL.so.1", true);
  return self ? self : prepare("libGL.so.1", false);
}

static bool make_current(const shared_context *self, void *surface, void *context) {
  return CALL(self, int, self->egl ? "eglMakeCurrent" : "glXMakeContextCurrent",
              (void *, void *, void *, void *), self->display, surface, surface, context);
}

/* NULL if the window's configuration allows none. */
static void *create_surface(const shared_context *self) {
  static const int EGL_SIZE[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
  static const int GLX_SIZE[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, 0};
  int kinds = GLX_PBUFFER_BIT;
  if (!self->egl) {
    CALL(self, int, "glXGetFBConfigAttrib", (void *, void *, int, int *), self->display,
         self->config, GLX_DRAWABLE_TYPE, &kinds);
  }
  if (!(kinds & GLX_PBUFFER_BIT)) {
    return NULL;
  }
  return CALL(self, void *, self->egl ? "eglCreatePbufferSurface" : "glXCreatePbuffer",
              (void *, void *, const int *), self->display, self->config,
              self->egl ? EGL_SIZE : GLX_SIZE);
}

/* Both give a core profile unless told otherwise. */
bool shared_context_enter(shared_context *self, bool *surface) {
  if (self->egl) {
    const int version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    CALL(self, unsigned, "eglBindAPI", (unsigned), EGL_OPENGL_API);
    self->context = CALL(self, void *, "eglCreateContext", (void *, void *, void *, const int *),
                         self->display, self->config, self->window_context, version);
  } else {
    const int version[] = {GLX_CONTEXT_MAJOR_VERSION, 4, GLX_CONTEXT_MINOR_VERSION, 5, 0};
    void *(*create)(void *, void *, void *, int, const int *) =
        CALL(self, void *, "glXGetProcAddressARB", (const char *), "glXCreateContextAttribsARB");
    self->context = create(self->display, self->config, self->window_context, true, version);
  }
  self->surface = self->context && *surface ? create_surface(self) : NULL;
  *surface = self->surface != NULL;
  return self->context && make_current(self, self->surface, self->context);
}

void shared_context_destroy(shared_context *self) {
  if (self->context) {
    make_current(self, NULL, NULL);
    CALL(self, void, self->egl ? "eglDestroyContext" : "glXDestroyContext", (void *, void *),
         self->display, self->context);
  }
  if (self->surface) {
    CALL(self, void, self->egl ? "eglDestroySurface" : "glXDestroyPbuffer", (void *, void *),
         self->display, self->surface);
  }
  if (self->context && self->egl) {
    CALL(self, unsigned, "eglReleaseThread", (void));
  }
  dlclose(self->library);
  free(self);
}
