-- Has the system's input method on only while text is wanted, since it swallows keys, and keeps it
-- at the caret.

local window = require("engine.native.window")

--- In pixels of the window.
---@class engine.Caret
---@field x integer
---@field y integer
---@field height integer
---@field composing? boolean Its field shows unfinished text.

---@class engine.InputMethod
---@field private enabled boolean
---@field private composing boolean It has unfinished text.
---@field private shown boolean A field was showing that.
---@field private place? string
local InputMethod = {}
InputMethod.__index = InputMethod

---@return engine.InputMethod
function InputMethod.new()
  return setmetatable({ enabled = false, composing = false, shown = false }, InputMethod)
end

---@param event engine.Event
function InputMethod:hear(event)
  if event.type == "composition" or event.type == "text" then
    self.composing = event.type == "composition" and event.text ~= ""
    self.shown = self.shown and self.composing
  end
end

--- Unfinished text that a field has dropped is cancelled, or it would turn up in the next field.
---@param caret? engine.Caret Of the field that is being typed in.
---@param reads_text? boolean A script wants text, with or without a field.
function InputMethod:follow(caret, reads_text)
  local wanted = caret ~= nil or reads_text == true
  local shown = caret ~= nil and caret.composing == true
  if self.enabled and (not wanted or self.shown and not shown) then
    self.enabled, self.composing = false, false
    window.enable_text_input(false)
  end
  if wanted and not self.enabled then
    self.enabled = true
    window.enable_text_input(true)
  end
  self.shown = shown and self.composing

  local place = caret and ("%d %d %d"):format(caret.x, caret.y, caret.height)
  if caret and place ~= self.place then
    window.place_text_input(caret.x, caret.y, caret.height)
  end
  self.place = place
end

return InputMethod
