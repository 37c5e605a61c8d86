-- A button that runs a command, and shows its state, title and shortcut.

local commands = require("editor.shell.commands")
local ui = require("editor.ui")

---@param id string
---@return editor.ui.Widget
return function(id)
  ---@type table<string, any>
  local props = { id = id, flat = true, on_click = commands.menu_item(id).run }
  local sources =
    { tooltip = "text", shortcut = "shortcut", toggled = "checked", enabled = "enabled" }
  local face = commands.get(id).icon and "icon" or "text"
  sources[face] = face
  for property, key in pairs(sources) do
    props[property] = function()
      return commands.menu_item(id)[key]
    end
  end
  return ui.button(props)
end
