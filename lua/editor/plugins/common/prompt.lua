-- A dialog that asks for one line of text.

local editor = require("editor")

local ui = editor.ui

---@param title string
---@param text string What the field starts with.
---@param action string The button's text.
---@param on_done fun(text: string) If it raises, the dialog stays open and shows why.
return function(title, text, action, on_done)
  local problem ---@type string?
  local field = ui.text_field({
    id = "prompt",
    value = text,
    on_change = function(typed)
      text, problem = typed, nil
    end,
  })
  local root = assert(editor.window(), "this needs the editor's window")
  root:dialog({
    title = title,
    content = ui.column({
      gap = 8,
      field,
      ui.label({
        id = "prompt.problem",
        color = "error",
        wrap = true,
        visible = function()
          return problem
        end,
        text = function()
          return problem
        end,
      }),
    }),
    buttons = {
      { text = "Cancel" },
      {
        text = action,
        primary = true,
        checks = true,
        on_click = function()
          local ok, failure = pcall(on_done, text)
          if not ok then
            problem = tostring(failure)
            root:focus(field, true)
          end
          return ok
        end,
      },
    },
  })
  root:focus(field, true)
end
