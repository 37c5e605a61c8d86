-- Gives the input method to the field or the game that is being typed in, and to nothing else.

local play = require("editor.play")
local values = require("editor.ui.values")

---@param method engine.InputMethod
---@param root editor.ui.Root
return function(method, root)
  local focused = root.focused
  if focused and focused.props.id == "game" then
    local caret, reads_text = play._typing()
    local left, top = root.painter:pixels(focused.rect)
    caret = caret and values.merge(caret, { x = left + caret.x, y = top + caret.y })
    method:follow(caret, reads_text)
  else
    local x, y, height = root:caret()
    local composing = focused ~= nil and focused.composed ~= nil
    local caret = x and y and height and { x = x, y = y, height = height, composing = composing }
    method:follow(caret or nil)
  end
end
