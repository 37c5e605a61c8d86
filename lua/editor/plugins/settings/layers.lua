-- The project's layers, and which of them pass through each other.

local chips = require("editor.plugins.settings.chips")
local editor = require("editor")
local names = require("editor.plugins.settings.names")
local window = require("editor.plugins.settings.window")

local layers = {}

local IGNORED = "ignored_collisions"

---@param name string
---@return boolean
local function is_taken(name)
  for _, each in ipairs(editor.project().layers) do
    if each == name then
      return true
    end
  end
  return false
end

---@param list string[]
---@param name string
---@param renamed? string
---@return string[]
local function replaced(list, name, renamed)
  local result = {}
  for _, each in ipairs(list) do
    result[#result + 1] = each ~= name and each or renamed
  end
  return result
end

--- The layers' former names, once one has been renamed or deleted.
---@param values editor.SettingsEditor
---@param name string
---@param renamed? string
---@return table<string, string>
local function former_names(values, name, renamed)
  local former = values:get("renamed_layers")
  former[name] = name
  for old, new in pairs(former) do
    if old == renamed then
      former[old] = nil
    elseif new == name then
      former[old] = renamed
    end
  end
  return former
end

--- Renames a layer, or with nil deletes it. The ignored collisions follow.
---@param values editor.SettingsEditor
---@param name string
---@param renamed? string
local function replace(values, name, renamed)
  local ignored = {}
  for layer, others in pairs(values:get(IGNORED)) do
    if layer ~= name or renamed then
      ignored[layer == name and renamed or layer] = replaced(others, name, renamed)
    end
  end
  local changes = { [IGNORED] = ignored } ---@type table<string, table>
  changes.layers = replaced(values:get("layers"), name, renamed)
  changes.renamed_layers = former_names(values, name, renamed)
  values:edit((renamed and "Rename " or "Delete ") .. name, changes)
end

---@param values editor.SettingsEditor
---@return editor.SettingsRow[]
function layers.layers(values)
  local text =
    "Objects follow a layer that is renamed. Those of a deleted one are on “default”."
  local rows = { window.heading("Layers", text) }
  for _, name in ipairs(values:get("layers")) do
    rows[#rows + 1] = {
      text = name,
      make = function()
        local id = "layers." .. name
        local head = names.field(id, name, is_taken, function(renamed)
          replace(values, name, renamed)
        end)
        return window.line(
          head,
          editor.ui.row({
            names.delete_button(id, function()
              replace(values, name)
            end),
          })
        )
      end,
    }
  end
  rows[#rows + 1] = names.add_row("layers", "layer", is_taken, function(name)
    local all = values:get("layers")
    all[#all + 1] = name
    values:edit("Add layer", { layers = all })
  end)
  return rows
end

---@param values editor.SettingsEditor
---@param layer string
---@return editor.ui.Widget
local function ignored_chips(values, layer)
  ---@return string[]
  local function ignored()
    return values:get(IGNORED)[layer] or {}
  end
  ---@param others string[]
  local function set(others)
    local all = values:get(IGNORED)
    all[layer] = others[1] and others or nil
    values:edit("Change collisions of " .. layer, { [IGNORED] = all })
  end

  return chips({
    id = IGNORED .. "." .. layer,
    names = ignored,
    add_tooltip = "Add a layer that it passes through",
    on_change = set,
    on_add = function(button)
      local items = {}
      for index, other in ipairs(editor.project().layers) do
        local others = replaced(ignored(), other)
        others[#others + 1] = other
        items[index] = {
          text = other,
          run = function()
            set(others)
          end,
        }
      end
      button.root:menu(items, { anchor = button.rect })
    end,
  })
end

---@param values editor.SettingsEditor
---@return editor.SettingsRow[]
function layers.ignored_collisions(values)
  local rows =
    { window.heading("Ignored collisions", "For each layer, those that it passes through.") }
  for _, layer in ipairs(editor.project().layers) do
    rows[#rows + 1] = {
      text = "ignored collisions " .. layer,
      make = function()
        return window.line(layer, ignored_chips(values, layer))
      end,
    }
  end
  return rows
end

return layers
