-- A dialog that waits for the user to press something.

local editor = require("editor")

local ui = editor.ui

---@class editor.ListenOptions
---@field title string
---@field text string
---@field name_of fun(event: engine.Event): string? Nil for an event that is no answer.
---@field on_press fun(name: string)
---@field on_close? fun()
---@field button? table One more, beside Cancel.

---@param options editor.ListenOptions
return function(options)
  local root, layer = assert(editor.window()), nil
  local pad = ui.custom({
    id = "listen",
    height = 120,
    background = "panel",
    radius = 4,
    ui.placeholder({ icon = "keyboard", text = options.text }),
    on_event = function(event)
      local name = not event.repeated and options.name_of(event)
      if name then
        assert(layer):close()
        options.on_press(name)
      end
      return name
    end,
  })
  layer = root:dialog({
    title = options.title,
    content = pad,
    on_close = options.on_close,
    buttons = { options.button or { text = "Cancel" }, options.button and { text = "Cancel" } },
  })
end
