/* The scale that an X11 desktop asks of its programs. Most put it in the resource Xft.dpi. Xfce
   leaves that at 96, and gives a factor among its XSETTINGS.
   Without a desktop, users set GDK_SCALE. */
#include "platform/x11_scale.h"

#include <SDL_syswm.h>
#include <X11/Xatom.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double PLAIN_DPI = 96;
/* Where nothing names a scale, a display with this many rows is taken to need 2. */
static const int DENSE_HEIGHT = 2000;

static struct {
  SDL_Window *window;
  void *library;
  Display *display;
  Atom selection, settings, manager;
  double scale;
} x11;

/* Like SDL, this links no Xlib, so that a game starts on a desktop that has none. */
#define XLIB(name) ((__typeof__(name) *)SDL_LoadFunction(x11.library, #name))

/* The bytes end with a 0, and are for XFree. NULL if there is no such property. */
static char *read_property(Window owner, Atom name, size_t *size) {
  Atom type = None;
  int format = 0;
  unsigned long count = 0, left = 0;
  unsigned char *bytes = NULL;
  XLIB(XGetWindowProperty)
  (x11.display, owner, name, 0, INT_MAX, False, AnyPropertyType, &type, &format, &count, &left,
   &bytes);
  *size = count;
  return (char *)bytes;
}

static double read_dpi(void) {
  static const char NAME[] = "Xft.dpi:";
  size_t size = 0;
  char *resources = read_property(DefaultRootWindow(x11.display), XA_RESOURCE_MANAGER, &size);
  if (!resources) {
    return 0;
  }

  const char *found = strstr(resources, NAME);
  while (found && found != resources && found[-1] != '\n') {
    found = strstr(found + 1, NAME);
  }
  double dpi = found ? strtod(found + strlen(NAME), NULL) : 0;
  XLIB(XFree)(resources);
  return dpi;
}

static int read_factor(void) {
  /* The name is padded to four bytes, as its 0 does here. A serial number and the value follow. */
  static const char NAME[] = "Gdk/WindowScalingFactor";
  size_t size = 0;
  char *settings = NULL;

  /* The owner could end between two requests, and an X error would end this process too. */
  XLIB(XGrabServer)(x11.display);
  Window owner = XLIB(XGetSelectionOwner)(x11.display, x11.selection);
  if (owner) {
    XLIB(XSelectInput)(x11.display, owner, PropertyChangeMask);
    settings = read_property(owner, x11.settings, &size);
  }
  XLIB(XUngrabServer)(x11.display);
  XLIB(XFlush)(x11.display);
  if (!settings) {
    return 0;
  }

  uint32_t words[2] = {0};
  const char *found = memmem(settings, size, NAME, strlen(NAME));
  if (found && found + sizeof NAME + sizeof words <= settings + size) {
    memcpy(words, found + sizeof NAME, sizeof words);
  }
  uint32_t factor = settings[0] == MSBFirst ? SDL_SwapBE32(words[1]) : SDL_SwapLE32(words[1]);
  XLIB(XFree)(settings);
  return (int)factor;
}

static double read_scale(void) {
  const char *variable = getenv("GDK_SCALE");
  double factor = fmax(read_factor(), variable ? strtod(variable, NULL) : 0);
  /* In quarters: a DPI that was measured, such as 101, is no wish for larger controls. */
  double scale = fmax(round(4 * read_dpi() / PLAIN_DPI) / 4, factor);
  if (scale > 0) {
    return scale;
  }

  SDL_Rect display = {0};
  SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(x11.window), &display);
  return display.h >= DENSE_HEIGHT ? 2 : 1;
}

void x11_scale_start(SDL_Window *window) {
  SDL_SysWMinfo about;
  SDL_VERSION(&about.version);
  if (!SDL_GetWindowWMInfo(window, &about) || about.subsystem != SDL_SYSWM_X11) {
    return;
  }
  x11.window = window;
  x11.library = SDL_LoadObject("libX11.so.6");
  x11.display = about.info.x11.display;

  char selection[32];
  SDL_snprintf(selection, sizeof selection, "_XSETTINGS_S%d", DefaultScreen(x11.display));
  x11.selection = XLIB(XInternAtom)(x11.display, selection, False);
  x11.settings = XLIB(XInternAtom)(x11.display, "_XSETTINGS_SETTINGS", False);
  x11.manager = XLIB(XInternAtom)(x11.display, "MANAGER", False);

  /* A new owner of the settings announces itself to those who watch the root's structure. */
  Window root = DefaultRootWindow(x11.display);
  XLIB(XSelectInput)(x11.display, root, PropertyChangeMask | StructureNotifyMask);
  x11.scale = read_scale();
}

void x11_scale_stop(void) {
  SDL_UnloadObject(x11.library);
  memset(&x11, 0, sizeof x11);
}

double x11_scale(void) {
  return x11.scale;
}

bool x11_scale_hear(const SDL_SysWMEvent *event) {
  if (!x11.display) {
    return false;
  }
  const XEvent *heard = &event->msg->msg.x11.event;
  Atom property = heard->type == PropertyNotify ? heard->xproperty.atom : None;
  bool new_owner = heard->type == ClientMessage && heard->xclient.message_type == x11.manager;
  if (property != XA_RESOURCE_MANAGER && property != x11.settings && !new_owner) {
    return false;
  }

  double before = x11.scale;
  x11.scale = read_scale();
  return x11.scale != before;
}
