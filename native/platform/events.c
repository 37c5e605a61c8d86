/* Turns SDL's events into ll_events. */
#include "platform/events.h"

#include "platform/gamepads.h"
#include "platform/text_input.h"
#include "platform/window_size.h"
#include "platform/x11_scale.h"

#include <SDL.h>
#include <math.h>

/* SDL's own modifier and cursor state runs ahead of the queue; this follows it event by event. */
static struct {
  SDL_Event event;
  char *owned_text; /* what SDL left for its caller to free */
  SDL_Keymod modifiers;
  float x, y;
} last;

static int filter(void *unused, SDL_Event *event) {
  (void)unused;
  if (event->type == SDL_SYSWMEVENT && x11_scale_hear(&event->syswm)) {
    SDL_Event resized = {.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_SIZE_CHANGED}};
    SDL_PeepEvents(&resized, 1, SDL_ADDEVENT, 0, 0);
  }
  return text_input_filter(event) && event->type != SDL_SYSWMEVENT;
}

void events_start(void) {
  SDL_SetEventFilter(filter, NULL);
  SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
  ll_text_input_enable(false);
}

static void move_cursor(int x, int y) {
  double density = window_pixel_density();
  last.x = (float)floor(x * density);
  last.y = (float)floor(y * density);
}

static void translate_motion(const SDL_MouseMotionEvent *from, ll_event *to) {
  /* A locked cursor reports the mouse's own counts, which no scale changes. */
  double density = SDL_GetRelativeMouseMode() ? 1 : window_pixel_density();
  to->kind = LL_EVENT_MOUSE_MOVE;
  to->dx = (float)(from->xrel * density);
  to->dy = (float)(from->yrel * density);
  move_cursor(from->x, from->y);
}

static int32_t window_event_kind(const SDL_WindowEvent *event) {
  switch (event->event) {
  case SDL_WINDOWEVENT_SIZE_CHANGED:
    window_size_follow_scale();
    return LL_EVENT_REDRAW;
  case SDL_WINDOWEVENT_EXPOSED:
    return LL_EVENT_REDRAW;
  case SDL_WINDOWEVENT_FOCUS_GAINED:
    return LL_EVENT_FOCUS;
  case SDL_WINDOWEVENT_FOCUS_LOST:
    return LL_EVENT_BLUR;
  case SDL_WINDOWEVENT_LEAVE:
    return LL_EVENT_MOUSE_LEAVE;
  default:
    return 0;
  }
}

/* Leaves the kind 0 for an event that Lluna has no use for. */
static void translate(const SDL_Event *from, ll_event *to) {
  switch (from->type) {
  case SDL_QUIT:
    to->kind = LL_EVENT_QUIT;
    break;
  case SDL_WINDOWEVENT:
    to->kind = window_event_kind(&from->window);
    break;
  case SDL_KEYDOWN:
  case SDL_KEYUP:
    to->kind = from->type == SDL_KEYDOWN ? LL_EVENT_KEY_DOWN : LL_EVENT_KEY_UP;
    to->key = SDL_GetKeyName(from->key.keysym.sym);
    to->position = SDL_GetScancodeName(from->key.keysym.scancode);
    to->repeated = from->key.repeat;
    last.modifiers = from->key.keysym.mod;
    break;
  case SDL_TEXTINPUT:
  case PLAIN_TEXT_EVENT:
    to->kind = LL_EVENT_TEXT;
    to->text = from->text.text;
    break;
  case SDL_TEXTEDITING:
    to->kind = LL_EVENT_COMPOSITION;
    to->text = from->edit.text;
    to->caret = from->edit.start + SDL_max(from->edit.length, 0);
    break;
  case SDL_TEXTEDITING_EXT:
    to->kind = LL_EVENT_COMPOSITION;
    SDL_free(last.owned_text);
    to->text = last.owned_text = from->editExt.text;
    to->caret = from->editExt.start + SDL_max(from->editExt.length, 0);
    break;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    to->kind = from->type == SDL_MOUSEBUTTONDOWN ? LL_EVENT_MOUSE_DOWN : LL_EVENT_MOUSE_UP;
    to->button = from->button.button;
    to->clicks = from->button.clicks;
    move_cursor(from->button.x, from->button.y);
    break;
  case SDL_MOUSEMOTION:
    translate_motion(&from->motion, to);
    break;
  case SDL_MOUSEWHEEL:
    to->kind = LL_EVENT_WHEEL;
    to->dx = from->wheel.preciseX;
    to->dy = from->wheel.preciseY;
    break;
  case SDL_DROPFILE:
    to->kind = LL_EVENT_DROP_FILE;
    SDL_free(last.owned_text);
    to->text = last.owned_text = from->drop.file;
    break;
  case SDL_DROPTEXT:
    SDL_free(from->drop.file);
    break;
  default:
    gamepads_translate(from, to);
    break;
  }
}

const char *ll_key_position(int32_t index) {
  /* Starting X11 renames this one, which another thread may be doing now. */
  if (index == SDL_SCANCODE_APPLICATION) {
    return "Application";
  }
  return index >= 0 && index < SDL_NUM_SCANCODES ? SDL_GetScancodeName(index) : NULL;
}

bool ll_event_poll(ll_event *event, double timeout) {
  *event = (ll_event){0};
  int milliseconds = timeout > 0 ? (int)SDL_min(timeout * 1000, SDL_MAX_SINT32) : 0;
  while (!event->kind) {
    if (!SDL_WaitEventTimeout(&last.event, milliseconds)) {
      return false;
    }
    translate(&last.event, event);
    milliseconds = 0;
  }

  event->x = last.x;
  event->y = last.y;
  event->ctrl = last.modifiers & KMOD_CTRL;
  event->shift = last.modifiers & KMOD_SHIFT;
  event->alt = last.modifiers & KMOD_LALT;
  return true;
}
