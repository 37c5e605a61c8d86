-- Naming the things that a project has several of: actions, axes and layers.

local editor = require("editor")

local ui = editor.ui

local names = {}

---@param map table<string, any>
---@return string[]
function names.sorted(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

--- A field that refuses an empty name, or one that is taken.
---@param id string
---@param name string
---@param is_taken fun(name: string): any
---@param on_rename fun(name: string)
---@return editor.ui.Widget
function names.field(id, name, is_taken, on_rename)
  return ui.text_field({
    id = id .. ".name",
    value = function()
      return name
    end,
    on_commit = function(typed)
      typed = typed:match("^%s*(.-)%s*$")
      if typed ~= name and is_taken(typed) then
        assert(editor.window()):toast(
          ("The name “%s” is taken"):format(typed),
          { level = "warning" }
        )
      elseif typed ~= name and typed ~= "" then
        on_rename(typed)
      end
    end,
  })
end

---@param id string
---@param on_click fun()
---@return editor.ui.Widget
function names.delete_button(id, on_click)
  return ui.button({
    id = id .. ".delete",
    icon = "delete",
    color = "text_dim",
    tooltip = "Delete",
    on_click = on_click,
  })
end

--- A row with a button that adds one more, and starts the typing of its name.
---@param key string The setting.
---@param noun string
---@param is_taken fun(name: string): any
---@param on_add fun(name: string)
---@return editor.SettingsRow
function names.add_row(key, noun, is_taken, on_add)
  local function add()
    local root, name, number = assert(editor.window()), "new_" .. noun, 1
    while is_taken(name) do
      number = number + 1
      name = ("new_%s_%d"):format(noun, number)
    end
    on_add(name)
    root:refresh()
    root:focus(root:find(("%s.%s.name"):format(key, name)), true)
  end
  local text = "Add " .. noun:gsub("^%l", string.upper)
  return {
    text = text,
    make = function()
      local button = ui.button({ id = key .. ".add", text = text, icon = "add", on_click = add })
      return ui.row({ button })
    end,
  }
end

return names
