-- Keeps the system's input method at the caret, and out of the way where keys are shortcuts.

local InputMethod = require("engine.input.input_method")
local play = require("editor.play")
local values = require("editor.ui.values")
local window = require("engine.native.window")

---@class editor.TextInput
---@field private method engine.InputMethod
---@field private stopped boolean
local TextInput = {}
TextInput.__index = TextInput

---@return editor.TextInput
function TextInput.new()
  return setmetatable({ method = InputMethod.new(), stopped = false }, TextInput)
end

---@param event engine.Event
function TextInput:hear(event)
  self.method:hear(event)
end

--- The caret of the game's text input, in the editor's window.
---@param picture editor.ui.Widget
---@return engine.Caret?
local function caret_in_game(picture)
  local caret, left, top = play._caret(), picture.root.painter:pixels(picture.rect)
  return caret and values.merge(caret, { x = left + caret.x, y = top + caret.y })
end

--- Text input is stopped only by a composition that no field holds. Stopping it whenever no field
--- has the focus would lose what is typed in the same moment as the click on one.
---@param root editor.ui.Root
function TextInput:follow(root)
  local focused, x, y, height = root.focused, root:caret()
  local in_game = focused and focused.props.id == "game"
  if focused and in_game then
    self.method:follow(caret_in_game(focused))
  else
    self.method:follow(x and y and height and { x = x, y = y, height = height } or nil)
  end

  if self.method.composing and not in_game and not (focused and focused.composed) then
    self.method.composing, self.stopped = false, true
    window.enable_text_input(false)
  end
  if self.stopped and (x or in_game) then
    self.stopped = false
    window.enable_text_input(true)
  end
end

return TextInput
