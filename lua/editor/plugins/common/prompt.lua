-- A dialog that asks for one line of text.

local editor = require("editor")

local ui = editor.ui

---@param title string
---@param text string What the field starts with.
---@param action string The button's text.
---@param on_done fun(text: string)
return function(title, text, action, on_done)
  local field = ui.text_field({
    id = "prompt",
    value = text,
    on_change = function(typed)
      text = typed
    end,
  })
  local root = assert(editor.window(), "this needs the editor's window")
  root:dialog({
    title = title,
    content = field,
    buttons = {
      { text = "Cancel" },
      {
        text = action,
        primary = true,
        on_click = function()
          on_done(text)
        end,
      },
    },
  })
  root:focus(field, true)
end
