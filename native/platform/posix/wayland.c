/* What SDL 2.26 gets wrong on Wayland. */
#include "platform/wayland.h"

#include <SDL_syswm.h>
#include <string.h>
#include <wayland-client.h>

static const char LIBRARY[] = "libwayland-client.so.0";

/* Like SDL, this links no libwayland, so that a game starts on a desktop that has none. */
#define WAYLAND(name) ((__typeof__(name) *)SDL_LoadFunction(library, #name))

static void on_global(void *has_seat, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version) {
  (void)registry;
  (void)name;
  (void)version;
  *(bool *)has_seat |= strcmp(interface, "wl_seat") == 0;
}

static void on_global_removed(void *has_seat, struct wl_registry *registry, uint32_t name) {
  (void)has_seat;
  (void)registry;
  (void)name;
}

bool wayland_lacks_seat(void) {
  SDL_version sdl;
  SDL_GetVersion(&sdl);
  void *library = sdl.minor < 32 ? SDL_LoadObject(LIBRARY) : NULL;
  struct wl_display *display = library ? WAYLAND(wl_display_connect)(NULL) : NULL;
  bool has_seat = false;
  if (display) {
    struct wl_registry_listener listener = {on_global, on_global_removed};
    struct wl_proxy *registry = WAYLAND(wl_proxy_marshal_constructor)(
        (struct wl_proxy *)display, WL_DISPLAY_GET_REGISTRY, WAYLAND(wl_registry_interface), NULL);
    WAYLAND(wl_proxy_add_listener)(registry, (void (**)(void))(void *)&listener, &has_seat);
    WAYLAND(wl_display_roundtrip)(display);
    WAYLAND(wl_proxy_destroy)(registry);
    WAYLAND(wl_display_disconnect)(display);
  }
  SDL_UnloadObject(library);
  return display && !has_seat;
}

void wayland_unscale(SDL_Window *window) {
  SDL_SysWMinfo about;
  SDL_VERSION(&about.version);
  if (SDL_GetWindowWMInfo(window, &about) && about.subsystem == SDL_SYSWM_WAYLAND) {
    void *library = SDL_LoadObject(LIBRARY);
    struct wl_proxy *surface = (struct wl_proxy *)about.info.wl.surface;
    WAYLAND(wl_proxy_marshal)(surface, WL_SURFACE_SET_BUFFER_SCALE, 1);
    SDL_UnloadObject(library);
  }
}
