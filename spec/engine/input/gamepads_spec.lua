require("spec.support.graphics")
local ffi = require("ffi")
local input = require("engine").input
local support = require("spec.support.input")
local window = require("engine.native.window")

ffi.cdef([[
int SDL_SetHint(const char *name, const char *value);
int SDL_JoystickAttachVirtual(int type, int axes, int buttons, int hats);
int SDL_JoystickDetachVirtual(int device);
void *SDL_JoystickOpen(int device);
void SDL_JoystickClose(void *joystick);
int SDL_JoystickSetVirtualAxis(void *joystick, int axis, int16_t value);
int SDL_JoystickSetVirtualButton(void *joystick, int button, uint8_t value);
]])

local SDL = ffi.C
local CONTROLLER, AXES, BUTTONS = 1, 6, 15
local LEFT_Y, RIGHT_TRIGGER, A, DPAD_LEFT = 1, 5, 0, 13

--- Runs a frame with SDL's events, and returns their types.
local function pump()
  local events, types = {}, {}
  for event in window.poll do
    events[#events + 1], types[#types + 1] = event, event.type
  end
  support.send(unpack(events))
  return types
end

describe("a gamepad", function()
  local plugged, real

  local function plug()
    local device = SDL.SDL_JoystickAttachVirtual(CONTROLLER, AXES, BUTTONS, 0)
    plugged[#plugged + 1] = { device = device, joystick = SDL.SDL_JoystickOpen(device) }
    return plugged[#plugged].joystick
  end

  --- SDL numbers devices without gaps, so the later ones move down.
  local function unplug(index)
    local first = plugged[1].device
    SDL.SDL_JoystickClose(table.remove(plugged, index).joystick)
    SDL.SDL_JoystickDetachVirtual(first + index - 1)
    for place, each in ipairs(plugged) do
      each.device = first + place - 1
    end
  end

  local function numbers()
    local found = {}
    for index = real + 1, #input.gamepads() do
      found[index - real] = input.gamepads()[index].number - real
    end
    return found
  end

  before_each(function()
    support.start()
    SDL.SDL_SetHint("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    assert(window.enable_gamepads(true))
    pump()
    plugged, real = {}, #input.gamepads()
  end)

  after_each(function()
    while plugged[1] do
      unplug(1)
    end
    window.enable_gamepads(false)
    support.stop()
  end)

  it("works as soon as it is plugged in", function()
    local joystick = plug()
    assert.equal("gamepad_added", pump()[1])
    assert.same({ number = real + 1, name = "Virtual Controller" }, input.gamepads()[real + 1])

    SDL.SDL_JoystickSetVirtualButton(joystick, A, 1)
    SDL.SDL_JoystickSetVirtualButton(joystick, DPAD_LEFT, 1)
    SDL.SDL_JoystickSetVirtualAxis(joystick, LEFT_Y, -32768)
    SDL.SDL_JoystickSetVirtualAxis(joystick, RIGHT_TRIGGER, 32767)
    pump()
    assert.is_true(input.pressed("jump") and input.key_held("gamepad_right_trigger"))
    assert.same({ -1, 1 }, { input.axis("move_x"), input.axis("move_y") })

    SDL.SDL_JoystickSetVirtualButton(joystick, A, 0)
    assert.same({ "gamepad_up" }, pump())
    assert.is_true(input.released("jump"))
  end)

  it("lets go of everything when it is pulled out", function()
    local joystick = plug()
    pump()
    SDL.SDL_JoystickSetVirtualButton(joystick, A, 1)
    pump()
    assert.is_true(input.held("jump"))

    unplug(1)
    assert.equal("gamepad_removed", table.remove(pump()))
    assert.is_true(input.released("jump"))
    assert.same({}, numbers())
  end)

  it("keeps its number while others come and go", function()
    plug()
    local second = plug()
    pump()
    unplug(1)
    SDL.SDL_JoystickSetVirtualButton(second, A, 1)
    pump()
    assert.same({ 2 }, numbers())
    assert.is_true(input.key_held(("gamepad%d_a"):format(real + 2)))

    plug()
    pump()
    assert.same({ 1, 2 }, numbers())
  end)
end)
