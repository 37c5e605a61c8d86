/* The gamepads that are plugged in, each under a small number that it keeps while it stays. */
#include "platform/gamepads.h"

#include "base/error.h"

static bool started;

/* By number; 0 stays empty. */
static SDL_GameController *gamepads[LL_MAX_GAMEPADS + 1];

/* The lowest number that holds `gamepad`, which may be NULL for a free one. 0 if none does. */
static int32_t number_holding(const SDL_GameController *gamepad) {
  for (int32_t number = 1; number <= LL_MAX_GAMEPADS; number++) {
    if (gamepads[number] == gamepad) {
      return number;
    }
  }
  return 0;
}

static int32_t number_of(SDL_JoystickID id) {
  const SDL_GameController *gamepad = SDL_GameControllerFromInstanceID(id);
  return gamepad ? number_holding(gamepad) : 0;
}

static void unplug(int32_t number) {
  if (gamepads[number]) {
    SDL_GameControllerClose(gamepads[number]);
    gamepads[number] = NULL;
  }
}

/* The gamepad's new number, or 0 if it has one already, cannot be opened or is one too many. */
static int32_t plug(int device) {
  int32_t number = number_holding(NULL);
  if (!number || number_of(SDL_JoystickGetDeviceInstanceID(device))) {
    return 0;
  }
  gamepads[number] = SDL_GameControllerOpen(device);
  return gamepads[number] ? number : 0;
}

ll_status ll_gamepads_enable(bool enabled) {
  if (enabled && !started && SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
    return fail(LL_FAILED, "gamepads will not work: %s", SDL_GetError());
  }
  if (!enabled && started) {
    for (int32_t number = 1; number <= LL_MAX_GAMEPADS; number++) {
      unplug(number);
    }
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_FlushEvents(SDL_JOYAXISMOTION, SDL_FINGERDOWN - 1);
  }
  started = enabled;
  return LL_OK;
}

void gamepads_translate(const SDL_Event *from, ll_event *to) {
  int32_t kind = 0;
  switch (from->type) {
  case SDL_CONTROLLERDEVICEADDED:
    kind = LL_EVENT_GAMEPAD_ADDED;
    to->gamepad = plug(from->cdevice.which);
    if (to->gamepad) {
      const char *name = SDL_GameControllerName(gamepads[to->gamepad]);
      to->text = name ? name : "Gamepad";
    }
    break;
  case SDL_CONTROLLERDEVICEREMOVED:
    kind = LL_EVENT_GAMEPAD_REMOVED;
    to->gamepad = number_of(from->cdevice.which);
    unplug(to->gamepad);
    break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    kind = from->cbutton.state == SDL_PRESSED ? LL_EVENT_GAMEPAD_DOWN : LL_EVENT_GAMEPAD_UP;
    if (from->cbutton.button <= SDL_CONTROLLER_BUTTON_TOUCHPAD) {
      to->gamepad = number_of(from->cbutton.which);
      to->control = from->cbutton.button;
    }
    break;
  case SDL_CONTROLLERAXISMOTION:
    kind = LL_EVENT_GAMEPAD_AXIS;
    to->gamepad = number_of(from->caxis.which);
    to->control = from->caxis.axis;
    to->value = SDL_max(-1.0F, (float)from->caxis.value / SDL_JOYSTICK_AXIS_MAX);
    break;
  default:
    break;
  }
  to->kind = to->gamepad ? kind : 0;
}
