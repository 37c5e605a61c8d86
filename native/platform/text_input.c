/* The input method, and the text that keys give while it is off.

   SDL has one switch for both. For each key it asks the input method, then reports the key, and
   then its text. So with the input method off, the switch is on only between those last two. What
   is typed just after a click on a field is then not lost, nor what a game reads unannounced. */
#include "platform/text_input.h"

#include "platform/window_size.h"

#include <math.h>

static bool method_is_on;

static bool gives_text(const SDL_Keysym *key) {
  bool on_keypad = key->sym >= SDLK_KP_DIVIDE && key->sym <= SDLK_KP_PERIOD;
  bool printable = key->sym >= ' ' && key->sym != SDLK_DELETE && !(key->sym & SDLK_SCANCODE_MASK);
  return (printable || on_keypad) && !(key->mod & KMOD_CTRL);
}

bool text_input_filter(const SDL_Event *event) {
  if (method_is_on) {
    return true;
  }

  SDL_EventState(SDL_TEXTINPUT, event->type == SDL_KEYDOWN && gives_text(&event->key.keysym));
  if (event->type == SDL_TEXTINPUT) {
    SDL_Event plain = *event;
    plain.type = PLAIN_TEXT_EVENT;
    SDL_PeepEvents(&plain, 1, SDL_ADDEVENT, 0, 0);
  }
  return event->type != SDL_TEXTINPUT;
}

void ll_text_input_enable(bool enabled) {
  if (enabled) {
    SDL_PumpEvents();
    method_is_on = true;
    SDL_StartTextInput();
    /* An input method may commit what it was composing when it was stopped. */
    SDL_PumpEvents();
    SDL_FlushEvent(SDL_TEXTINPUT);
  } else {
    method_is_on = false;
    SDL_StopTextInput();
  }
}

void ll_text_input_place(int32_t x, int32_t y, int32_t height) {
  double density = window_pixel_density();
  SDL_SetTextInputRect(&(SDL_Rect){(int)lround(x / density), (int)lround(y / density), 1,
                                   (int)lround(height / density)});
}
