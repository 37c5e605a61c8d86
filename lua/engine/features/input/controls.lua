-- The names of controls: every key, button and direction that an action can be bound to.

local base = require("engine.core.schema.base")
local suggest = require("engine.core.suggest")
local window = require("engine.native.window")

local controls = {}

---@type table<string, true>?
local known

--- What each gamepad has, without the prefix.
---@type string[]
controls.OF_GAMEPAD = { "left_trigger", "right_trigger", unpack(window.GAMEPAD_BUTTONS) }
for _, side in ipairs({ "left", "right" }) do
  for _, direction in ipairs({ "left", "right", "up", "down" }) do
    table.insert(controls.OF_GAMEPAD, side .. "_stick_" .. direction)
  end
end

--- "gamepad2_a" for one gamepad's control, and "gamepad_a" for that of any.
---@param gamepad integer?
---@param part string
---@return string
function controls.of_gamepad(gamepad, part)
  return "gamepad" .. (gamepad or "") .. "_" .. part
end

---@return table<string, true>
local function list_names()
  local names = { wheel_up = true, wheel_down = true, wheel_left = true, wheel_right = true }
  for _, key in ipairs(window.key_positions()) do
    names[key] = true
  end
  for _, button in ipairs(window.MOUSE_BUTTONS) do
    names["mouse_" .. button] = true
  end
  for _, part in ipairs(controls.OF_GAMEPAD) do
    names[controls.of_gamepad(nil, part)] = true
    for gamepad = 1, window.MAX_GAMEPADS do
      names[controls.of_gamepad(gamepad, part)] = true
    end
  end
  return names
end

--- Every control's name, sorted.
---@return string[]
function controls.names()
  local names = {}
  for name in pairs(list_names()) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

--- How far a stick or a trigger must go to be the one that the user means.
local DELIBERATE = 0.6
local STICK_ENDS = { x = { "left", "right" }, y = { "up", "down" } }

--- The control that an event presses, if any, as it is named for every gamepad.
---@param event engine.Event
---@return string?
function controls.of_event(event)
  if event.type == "key_down" then
    return event.position ~= "" and event.position or nil
  elseif event.type == "mouse_down" then
    return "mouse_" .. event.button
  elseif event.type == "wheel" and event.dy ~= 0 then
    return event.dy > 0 and "wheel_up" or "wheel_down"
  elseif event.type == "wheel" and event.dx ~= 0 then
    return event.dx > 0 and "wheel_right" or "wheel_left"
  elseif event.type == "gamepad_down" then
    return controls.of_gamepad(nil, event.button)
  elseif event.type == "gamepad_axis" and math.abs(event.value) >= DELIBERATE then
    local name = event.axis --[[@as string]]
    local side, axis = name:match("^(%a+)_([xy])$")
    local direction = side and STICK_ENDS[axis][event.value < 0 and 1 or 2]
    return controls.of_gamepad(nil, side and side .. "_stick_" .. direction or name)
  end
end

-- What people call these keys, where the nearest spelling would mislead.
local MISNOMERS = { enter = "return", esc = "escape", shift = "left_shift", ctrl = "left_ctrl" }

--- Nil if `name` is a control; otherwise the rest of a sentence about it.
---@param name any
---@return string? problem
function controls.problem(name)
  known = known or list_names()
  if known[name] then
    return nil
  end
  local _, problem = base.refuse("a key or button", name)
  return problem .. suggest(MISNOMERS[tostring(name):lower()] or name, known)
end

-- To everything else, such as the inspector, this is a string.
local Control = base.kind("string")

Control.check = function(_, value)
  local problem = value ~= "" and controls.problem(value) or nil
  return not problem and value or nil, problem
end

--- The name of a control, or "" for a place that is not bound yet.
controls.field = base.declare(Control, "")

return controls
