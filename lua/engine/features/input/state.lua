-- What is down, and what has changed since the last frame and since the last fixed step.

---@class engine.InputEdges
---@field pressed table<string, true>
---@field released table<string, true>

---@class engine.InputChanges
---@field controls engine.InputEdges
---@field actions engine.InputEdges
---@field first_pressed? string
---@field text string
---@field text_read boolean A script has asked for `text`.
---@field mouse_x number
---@field mouse_y number
---@field wheel_x number
---@field wheel_y number

---@class engine.InputState
---@field bindings table<string, string[]> The controls of each action.
---@field strengths table<string, number> Of each control that is not at rest.
---@field pushed table<string, number> The strength of each action that has been asked for.
---@field down table<string, true> Controls.
---@field held table<string, true> Actions.
---@field in_frame engine.InputChanges
---@field in_step engine.InputChanges
---@field changes engine.InputChanges Whichever of the two the running hook should see.
---@field mouse_x number
---@field mouse_y number
---@field gamepads table<integer, engine.Gamepad>
---@field step_read_text? boolean In the last fixed step, which may be frames ago.
---@field paused? boolean The time scale was 0 when this frame began.
local State = {}
State.__index = State

local clear = require("table.clear")

-- The gap keeps a stick that trembles near the threshold from pressing again and again.
local PRESS_AT, RELEASE_AT = 0.5, 0.4

---@param changes engine.InputChanges
function State.forget(changes)
  clear(changes.controls.pressed)
  clear(changes.controls.released)
  clear(changes.actions.pressed)
  clear(changes.actions.released)
  changes.first_pressed, changes.text, changes.text_read = nil, "", false
  changes.mouse_x, changes.mouse_y, changes.wheel_x, changes.wheel_y = 0, 0, 0, 0
end

---@return engine.InputChanges
local function no_changes()
  local changes = {} ---@type any
  changes.controls = { pressed = {}, released = {} }
  changes.actions = { pressed = {}, released = {} }
  State.forget(changes)
  return changes
end

---@param actions table<string, string[]>
---@return engine.InputState
function State.new(actions)
  local self = setmetatable({ bindings = {}, strengths = {}, down = {}, held = {} }, State)
  self.pushed = {}
  self.in_frame, self.in_step = no_changes(), no_changes()
  self.changes, self.gamepads, self.mouse_x, self.mouse_y = self.in_frame, {}, 0, 0
  for action, controls in pairs(actions) do
    self.bindings[action] = controls
  end
  return self
end

---@private
---@param group "controls"|"actions"
---@param name string
---@param down boolean
function State:note(group, name, down)
  local edge = down and "pressed" or "released"
  self.in_frame[group][edge][name], self.in_step[group][edge][name] = true, true
end

---@private
---@param action string
---@return boolean
function State:any_down(action)
  for _, control in ipairs(self.bindings[action]) do
    if self.down[control] then
      return true
    end
  end
  return false
end

--- Moves a control, and with it the actions that it is bound to.
---@param control string
---@param strength number From 0 to 1.
function State:set(control, strength)
  self.strengths[control] = strength > 0 and strength or nil
  clear(self.pushed)
  local was_down = self.down[control] or false
  local down = strength >= (was_down and RELEASE_AT or PRESS_AT)
  if down == was_down then
    return
  end

  self.down[control] = down or nil
  self:note("controls", control, down)
  if down then
    self.in_frame.first_pressed = self.in_frame.first_pressed or control
    self.in_step.first_pressed = self.in_step.first_pressed or control
  end

  for action in pairs(self.bindings) do
    local held = self:any_down(action)
    if held ~= (self.held[action] or false) then
      self.held[action] = held or nil
      self:note("actions", action, held)
    end
  end
end

--- Adds to what has been moved or scrolled.
---@param key "mouse_x"|"mouse_y"|"wheel_x"|"wheel_y"
---@param amount number
function State:add(key, amount)
  self.in_frame[key], self.in_step[key] = self.in_frame[key] + amount, self.in_step[key] + amount
end

--- Gives an action other controls. The key that a player chose it with does not press it.
---@param action string
---@param controls string[]
function State:bind(action, controls)
  local was_held = self.held[action]
  self.bindings[action], self.pushed[action] = controls, nil
  self.held[action] = self:any_down(action) or nil
  if was_held and not self.held[action] then
    self:note("actions", action, false)
  end
end

--- How far the action's furthest control is pushed.
---@param action string
---@return number
function State:strength(action)
  -- It is remembered because a loop here would keep the JIT from compiling the caller's.
  if not self.pushed[action] then
    local strength = 0
    for _, control in ipairs(self.bindings[action]) do
      strength = math.max(strength, self.strengths[control] or 0)
    end
    self.pushed[action] = strength
  end
  return self.pushed[action]
end

return State
