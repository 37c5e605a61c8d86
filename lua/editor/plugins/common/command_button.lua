-- An icon button that runs a command, and shows its state, title and shortcut.

local editor = require("editor")

local SOURCES = {
  icon = "icon",
  tooltip = "text",
  shortcut = "shortcut",
  toggled = "checked",
  enabled = "enabled",
}

---@param id string
---@return editor.ui.Widget
return function(id)
  local props = { id = id, flat = true } ---@type table<string, any>
  for property, key in pairs(SOURCES) do
    props[property] = function()
      return editor.menu_items({ id })[1][key]
    end
  end
  props.on_click = function()
    editor.run(id)
  end
  return editor.ui.button(props)
end
