-- Turns a game's events into the state of its controls.
--
-- Each event comes twice. `let_go` sees it before the game's UI can consume it, so that nothing
-- sticks down; `take` sees what the UI leaves, and alone can push a control further.

local controls = require("engine.features.input.controls")
local project = require("engine.runtime.project")

---@class engine.Gamepad
---@field name string
---@field axes table<string, number> As the events gave them.

local events = {}

local TRIGGER_DEAD_ZONE = 0.02

---@param state engine.InputState
---@param event engine.Event
---@return engine.Gamepad
local function gamepad_of(state, event)
  local number = event.gamepad --[[@as integer]]
  state.gamepads[number] = state.gamepads[number] or { name = event.name or "Gamepad", axes = {} }
  return state.gamepads[number]
end

---@param state engine.InputState
---@param gamepad integer
---@param part string
---@param strength number
---@param only_less? boolean
local function set_part(state, gamepad, part, strength, only_less)
  local own = controls.of_gamepad(gamepad, part)
  if only_less and strength >= (state.strengths[own] or 0) then
    return
  end

  local furthest = strength
  for other in pairs(state.gamepads) do
    if other ~= gamepad then
      furthest = math.max(furthest, state.strengths[controls.of_gamepad(other, part)] or 0)
    end
  end
  state:set(controls.of_gamepad(nil, part), furthest)
  state:set(own, strength)
end

--- What is left of `amount` past a dead zone, stretched back to the whole range.
---@param amount number
---@param dead_zone number
---@return number
local function past(amount, dead_zone)
  return math.max(0, math.min(amount, 1) - dead_zone) / (1 - dead_zone)
end

---@param state engine.InputState
---@param event engine.Event
---@param only_less? boolean
local function move_axis(state, event, only_less)
  local axes, number, axis = gamepad_of(state, event).axes, event.gamepad, event.axis
  ---@cast number integer
  ---@cast axis string
  axes[axis] = event.value
  local side = axis:match("^(%a+)_[xy]$")
  if not side then
    set_part(state, number, axis, past(axes[axis], TRIGGER_DEAD_ZONE), only_less)
    return
  end

  -- A round dead zone keeps the stick's direction, where one for each axis would snap it.
  local x, y = axes[side .. "_x"] or 0, axes[side .. "_y"] or 0
  local length = math.sqrt(x * x + y * y)
  local scale = length > 0 and past(length, project.settings.gamepad_dead_zone) / length or 0
  set_part(state, number, side .. "_stick_left", math.max(0, -x * scale), only_less)
  set_part(state, number, side .. "_stick_right", math.max(0, x * scale), only_less)
  set_part(state, number, side .. "_stick_up", math.max(0, -y * scale), only_less)
  set_part(state, number, side .. "_stick_down", math.max(0, y * scale), only_less)
end

--- The wheel has no position, so a turn presses and releases at once.
---@param state engine.InputState
---@param notches number
---@param negative string
---@param positive string
local function turn_wheel(state, notches, negative, positive)
  if notches ~= 0 then
    state:set(notches < 0 and negative or positive, 1)
    state:set(notches < 0 and negative or positive, 0)
  end
end

---@alias engine.InputHandler fun(state: engine.InputState, event: any)

---@type table<string, engine.InputHandler>
events.let_go = {
  key_up = function(state, event)
    state:set(event.position or event.key, 0)
  end,
  mouse_up = function(state, event)
    state.mouse_x, state.mouse_y = event.x or state.mouse_x, event.y or state.mouse_y
    state:set("mouse_" .. event.button, 0)
  end,
  mouse_move = function(state, event)
    state.mouse_x, state.mouse_y = event.x or state.mouse_x, event.y or state.mouse_y
  end,
  gamepad_added = gamepad_of,
  gamepad_up = function(state, event)
    set_part(state, event.gamepad, event.button, 0)
  end,
  gamepad_axis = function(state, event)
    move_axis(state, event, true)
  end,
  gamepad_removed = function(state, event)
    for _, part in ipairs(controls.OF_GAMEPAD) do
      set_part(state, event.gamepad, part, 0)
    end
    state.gamepads[event.gamepad] = nil
  end,
  blur = function(state)
    for control in pairs(state.strengths) do
      state:set(control, 0)
    end
    for _, gamepad in pairs(state.gamepads) do
      gamepad.axes = {}
    end
  end,
}
events.let_go.mouse_down = events.let_go.mouse_move

---@type table<string, engine.InputHandler>
events.take = {
  key_down = function(state, event)
    -- A key that SDL has no name for must not press the places that are bound to nothing.
    local key = event.position or event.key
    if not event.repeated and key ~= "" then
      state:set(key, 1)
    end
  end,
  text = function(state, event)
    state.in_frame.text = state.in_frame.text .. event.text
    state.in_step.text = state.in_step.text .. event.text
  end,
  mouse_down = function(state, event)
    state:set("mouse_" .. event.button, 1)
  end,
  mouse_move = function(state, event)
    state:add("mouse_x", event.dx or 0)
    state:add("mouse_y", event.dy or 0)
  end,
  wheel = function(state, event)
    state:add("wheel_x", event.dx or 0)
    state:add("wheel_y", event.dy or 0)
    turn_wheel(state, event.dx or 0, "wheel_left", "wheel_right")
    turn_wheel(state, event.dy or 0, "wheel_down", "wheel_up")
  end,
  gamepad_down = function(state, event)
    gamepad_of(state, event)
    set_part(state, event.gamepad, event.button, 1)
  end,
  gamepad_axis = move_axis,
}

return events
