-- What `any_pressed` reports: the first control to go down, whether or not the game's UI uses it.
-- engine.ui.held_back keeps the UI and a script that asks from both acting on one press.

local State = require("engine.features.input.state")
local events = require("engine.features.input.events")

---@class engine.Presses
---@field first? engine.Event What made this frame's first press.
---@field bound boolean A script has bound it to an action.
---@field private devices engine.InputState As if there were no UI.
---@field private spent boolean The UI has answered it with a signal.
---@field private asked boolean In this frame.
---@field private asked_in_frame boolean In the last one.
---@field private asked_in_step boolean In the last fixed step.
local Presses = {}
Presses.__index = Presses

---@return engine.Presses
function Presses.new()
  return setmetatable({ devices = State.new({}) }, Presses)
end

---@param paused? boolean The last frame had no fixed steps, and never will.
function Presses:begin_frame(paused)
  State.forget(self.devices.in_frame)
  if paused then
    State.forget(self.devices.in_step)
    self.asked_in_step = false
  end
  self.first, self.bound, self.asked = nil, false, false
end

---@param event engine.Event
function Presses:hear(event)
  local let_go, take = events.let_go[event.type], events.take[event.type]
  if let_go then
    let_go(self.devices, event)
  end
  if take then
    take(self.devices, event)
  end
  self.first = self.first or self.devices.in_frame.first_pressed and event
end

function Presses:begin_step()
  self.devices.changes, self.asked_in_step = self.devices.in_step, false
end

function Presses:end_step()
  State.forget(self.devices.in_step)
  self.devices.changes = self.devices.in_frame
end

function Presses:end_frame()
  self.asked_in_frame, self.spent = self.asked, false
end

---@return string? control
function Presses:ask()
  local devices = self.devices
  self.asked = true
  self.asked_in_step = self.asked_in_step or devices.changes == devices.in_step
  return not self.spent and devices.changes.first_pressed or nil
end

--- Whether a script is waiting for a press.
---@return boolean
function Presses:are_awaited()
  return self.asked_in_frame or self.asked_in_step
end

--- Whether a `fixed_update` that is waiting for a press has yet to see one that has come.
---@return boolean
function Presses:are_unseen()
  return self.asked_in_step and self.devices.in_step.first_pressed ~= nil
end

--- Hides the first press from the rest of the frame, so that a prompt does not take the one that
--- opened it.
function Presses:spend()
  self.spent, self.devices.in_step.first_pressed = true, nil
end

--- Notes the controls that an action has been given.
---@param controls string[]
function Presses:note_binding(controls)
  local pressed = self.devices.changes.controls.pressed
  for _, control in ipairs(controls) do
    self.bound = self.bound or self.asked and pressed[control] == true
  end
end

return Presses
