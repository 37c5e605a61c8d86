-- The project's audio buses.

local editor = require("editor")
local names = require("editor.plugins.settings.names")
local window = require("editor.plugins.settings.window")

--- Every project has these, whether or not its file names them.
local BUILT_IN = { "master", "music", "effects", master = true, music = true, effects = true }

---@param values editor.SettingsEditor
---@param field engine.Field
---@return editor.SettingsRow[]
return function(values, field)
  local volume = assert(field.item)

  ---@param name string
  ---@return any
  local function is_taken(name)
    return BUILT_IN[name] or values:get("buses")[name]
  end

  --- Adds a bus with no `name`, and deletes one with no `renamed`.
  ---@param step string
  ---@param name? string
  ---@param renamed? string
  local function replace(step, name, renamed)
    local buses = values:get("buses")
    if renamed then
      buses[renamed] = buses[name] or volume.default
    end
    if name then
      buses[name] = nil
    end
    values:edit(step, { buses = buses })
  end

  ---@param name string
  ---@return editor.ui.Widget
  local function line(name)
    local binding = values:bind("buses"):part(name, function(buses)
      return buses[name] or volume.default
    end, function(buses, value)
      buses[name] = value
      return buses
    end)
    local body = window.narrow((editor.field_widget(volume, binding)))
    if BUILT_IN[name] then
      return window.line(name, body)
    end
    local head = names.field(binding.id, name, is_taken, function(renamed)
      replace("Rename " .. name, name, renamed)
    end)
    local delete = names.delete_button(binding.id, function()
      replace("Delete " .. name, name)
    end)
    return window.line(head, body, delete)
  end

  local all = { unpack(BUILT_IN) }
  for _, name in ipairs(names.sorted(values:get("buses"))) do
    all[#all + 1] = not BUILT_IN[name] and name or nil
  end
  local rows =
    { window.heading("Buses", "Their volumes. A sound goes through one, then “master”.") }
  for _, name in ipairs(all) do
    rows[#rows + 1] = {
      text = "buses volume " .. name,
      make = function()
        return line(name)
      end,
    }
  end
  rows[#rows + 1] = names.add_row("buses", "bus", is_taken, function(name)
    replace("Add bus", nil, name)
  end)
  return rows
end
