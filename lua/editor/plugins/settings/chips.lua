-- A set of short names, each with a button that removes it, and one that adds another.

local ui = require("editor").ui

---@class editor.ChipsOptions
---@field id string
---@field names fun(): string[]
---@field text? fun(name: string): string
---@field add_tooltip string
---@field on_add fun(button: editor.ui.Widget)
---@field on_change fun(names: string[]) One has been removed.

---@param options editor.ChipsOptions
---@param names string[]
---@param index integer
---@return editor.ui.Widget
local function chip(options, names, index)
  local name = names[index]
  return ui.row({
    background = "control",
    radius = 4,
    ui.column({ width = 8 }),
    ui.label({ text = options.text and options.text(name) or name }),
    ui.button({
      id = ("%s.remove.%s"):format(options.id, name),
      icon = "close",
      color = "text_dim",
      tooltip = "Remove",
      on_click = function()
        local kept = { unpack(names) }
        table.remove(kept, index)
        options.on_change(kept)
      end,
    }),
  })
end

---@param options editor.ChipsOptions
---@return editor.ui.Widget
return function(options)
  local add = ui.button({
    id = options.id .. ".add",
    icon = "add",
    color = "text_dim",
    tooltip = options.add_tooltip,
    on_click = options.on_add,
  })
  return ui.flow({
    gap = 4,
    key = options.names,
    build = function(names)
      local widgets = {}
      for index = 1, #names do
        widgets[index] = chip(options, names, index)
      end
      widgets[#widgets + 1] = add
      return widgets
    end,
  })
end
