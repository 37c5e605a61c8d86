-- `engine.input`: named actions and axes, and the devices beneath. docs/input.md is its manual.

local Game = require("engine.runtime.game")
local controls = require("engine.features.input.controls")
local field = require("engine.core.schema.field")
local project = require("engine.runtime.project")
local suggest = require("engine.core.suggest")
local vec2 = require("engine.core.math.vec2")

local BINDINGS = field.array(controls.field)

local input = {}

---@return engine.InputState
local function running()
  return Game.running("engine.input").input
end

--- The running game's input. Raises unless it has this action.
---@param action string
---@return engine.InputState
local function with_action(action)
  local state = running()
  if not state.bindings[action] then
    local message = "project.json has no action '%s'%s"
    error(message:format(tostring(action), suggest(action, state.bindings)), 0)
  end
  return state
end

--- The running game's input. Raises unless there is such a control.
---@param control string
---@return engine.InputState
local function with_control(control)
  local problem = controls.problem(control)
  if problem then
    error("the control " .. problem, 0)
  end
  return running()
end

---@param action string
---@return boolean
function input.held(action)
  return with_action(action).held[action] or false
end

--- Whether it went down this frame. `fixed_update` sees each press exactly once.
---@param action string
---@return boolean
function input.pressed(action)
  return with_action(action).changes.actions.pressed[action] or false
end

---@param action string
---@return boolean
function input.released(action)
  return with_action(action).changes.actions.released[action] or false
end

--- How far it is pushed, from 0 to 1. A key gives one or the other.
---@param action string
---@return number
function input.strength(action)
  return with_action(action):strength(action)
end

--- From -1 to 1.
---@param axis string
---@return number
function input.axis(axis)
  running()
  local ends = project.settings.axes[axis]
  if not ends then
    local message = "project.json has no axis '%s'%s"
    error(message:format(tostring(axis), suggest(axis, project.settings.axes)), 0)
  end
  local positive = ends.positive ~= "" and input.strength(ends.positive) or 0
  return positive - (ends.negative ~= "" and input.strength(ends.negative) or 0)
end

--- Two axes together, no longer than 1, so that diagonals are no faster.
---@param x_axis string
---@param y_axis string
---@return engine.Vec2
function input.vector(x_axis, y_axis)
  local x, y = input.axis(x_axis), input.axis(y_axis)
  local length = math.max(1, math.sqrt(x * x + y * y))
  return (vec2(x / length, y / length))
end

--- The controls that an action is bound to, in a new array.
---@param action string
---@return string[]
function input.bindings(action)
  return { unpack(with_action(action).bindings[action]) }
end

--- Binds an action to other controls until the game ends.
---@param action string
---@param bindings? string[] By default, those in project.json.
function input.rebind(action, bindings)
  local state = with_action(action)
  local checked, problem = BINDINGS:check(bindings or project.settings.actions[action])
  if problem then
    error(("the list of bindings for '%s' %s"):format(action, problem), 0)
  end
  state:bind(action, checked)
  Game.running("engine.input").presses:note_binding(checked)
end

---@param control string A key, or a button of the mouse or a gamepad.
---@return boolean
function input.key_held(control)
  return with_control(control).down[control] or false
end

---@param control string
---@return boolean
function input.key_pressed(control)
  return with_control(control).changes.controls.pressed[control] or false
end

---@param control string
---@return boolean
function input.key_released(control)
  return with_control(control).changes.controls.released[control] or false
end

--- The first control that went down this frame, if any did, even one that the UI uses.
---@return string?
function input.any_pressed()
  return (Game.running("engine.input").presses:ask())
end

--- What was typed this frame, as UTF-8. An input method has the keys for as long as a script asks
--- in each frame.
---@return string
function input.text()
  local changes = running().changes
  changes.text_read = true
  return changes.text
end

--- In pixels from the top left.
---@return engine.Vec2
function input.mouse_position()
  local state = running()
  return (vec2(state.mouse_x, state.mouse_y))
end

--- How far the mouse moved this frame. It keeps counting while the cursor is locked.
---@return engine.Vec2
function input.mouse_delta()
  local changes = running().changes
  return (vec2(changes.mouse_x, changes.mouse_y))
end

--- Notches turned this frame; up and right are positive.
---@return engine.Vec2
function input.wheel()
  local changes = running().changes
  return (vec2(changes.wheel_x, changes.wheel_y))
end

---@return boolean
function input.cursor_locked()
  return Game.running("engine.input").cursor_locked
end

--- A locked cursor is hidden and cannot leave the window.
---@param locked boolean
function input.set_cursor_locked(locked)
  if type(locked) ~= "boolean" then
    error("input.set_cursor_locked takes true or false", 0)
  end
  Game.running("engine.input").cursor_locked = locked
end

--- The gamepads that are plugged in, by rising number.
---@return { number: integer, name: string }[]
function input.gamepads()
  local found = {}
  for number, gamepad in pairs(running().gamepads) do
    found[#found + 1] = { number = number, name = gamepad.name }
  end
  table.sort(found, function(a, b)
    return a.number < b.number
  end)
  return found
end

return input
