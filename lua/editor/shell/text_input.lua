-- Keeps the system's input method at the caret, and out of the way where keys are shortcuts.

local window = require("engine.native.window")

---@class editor.TextInput
---@field private composing boolean
---@field private stopped boolean
---@field private place? string
local TextInput = {}
TextInput.__index = TextInput

---@return editor.TextInput
function TextInput.new()
  return setmetatable({ composing = false, stopped = false }, TextInput)
end

---@param event engine.Event
function TextInput:hear(event)
  if event.type == "composition" or event.type == "text" then
    self.composing = event.type == "composition" and event.text ~= ""
  end
end

--- Text input is stopped only by a composition that no field holds. Stopping it whenever no field
--- has the focus would lose what is typed in the same moment as the click on one.
---@param root editor.ui.Root
function TextInput:follow(root)
  local focused, x, y, height = root.focused, root:caret()
  local in_game = focused and focused.props.id == "game"
  if self.composing and not in_game and not (focused and focused.composed) then
    self.composing, self.stopped = false, true
    window.enable_text_input(false)
  end
  if self.stopped and (x or in_game) then
    self.stopped = false
    window.enable_text_input(true)
  end

  if x and y and height and self.place ~= x .. " " .. y then
    self.place = x .. " " .. y
    window.place_text_input(x, y, height)
  end
end

return TextInput
