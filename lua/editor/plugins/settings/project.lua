-- The pages of the project's settings. What the engine declares beyond them goes on a last one.

local buses = require("editor.plugins.settings.buses")
local editor = require("editor")
local input = require("editor.plugins.settings.input")
local layers = require("editor.plugins.settings.layers")
local names = require("editor.plugins.settings.names")
local window = require("editor.plugins.settings.window")

local PAGES = {
  { title = "General", icon = "settings", "name", "start_scene" },
  { title = "Window", icon = "web_asset", "width", "height", "fullscreen", "resizable", "vsync" },
  { title = "Input", icon = "sports_esports", "gamepad_dead_zone", "actions", "axes" },
  { title = "Layers", icon = "layers", "layers" },
  { title = "Quality", icon = "high_quality", "auto_quality", "target_frame_rate" },
  {
    title = "Physics",
    icon = "sports_basketball",
    "gravity",
    "physics_iterations",
    "ignored_collisions",
  },
  { title = "Scripts", icon = "code", "script_time_limit", "script_memory_limit" },
  { title = "Audio", icon = "volume_up", "buses" },
}

--- Settings that take several rows.
local ROWS = {
  actions = input.actions,
  axes = input.axes,
  buses = buses,
  layers = layers.layers,
  ignored_collisions = layers.ignored_collisions,
}

---@param _field engine.Field
---@param binding editor.Binding
---@return editor.ui.Widget
local function scene_dropdown(_field, binding)
  local paths = {}
  for index, entry in ipairs(editor.assets.list("scene")) do
    paths[index] = entry.path
  end
  return editor.ui.dropdown(binding:props({
    options = paths,
    placeholder = function()
      return binding:get() .. " (missing)"
    end,
  }))
end

---@param values editor.SettingsEditor
---@param fields engine.Field[]
---@return editor.SettingsRow[]
local function rows_of(values, fields)
  local rows = {}
  for _, field in ipairs(fields) do
    local key = field.name
    local own = ROWS[key] and ROWS[key](values, field)
      or { window.field_row(values, key, field, key == "start_scene" and scene_dropdown or nil) }
    table.move(own, 1, #own, #rows + 1, rows)
  end
  return rows
end

---@param values editor.SettingsEditor
---@return editor.SettingsPage[]
return function(values)
  local unplaced, pages = {}, {}
  for _, field in ipairs(editor.project_settings.fields()) do
    unplaced[field.name] = not field.hidden and field or nil
  end

  ---@param page { title: string, icon: string?, [integer]: string }
  local function add(page)
    local fields = {}
    for _, key in ipairs(page) do
      fields[#fields + 1], unplaced[key] = unplaced[key], nil
    end
    local function rows()
      return rows_of(values, fields)
    end
    pages[#pages + 1] = fields[1] and { title = page.title, icon = page.icon, rows = rows }
  end
  for _, page in ipairs(PAGES) do
    add(page)
  end
  add({ title = "More", unpack(names.sorted(unplaced)) })

  pages[1].shape = function()
    local parts = { table.concat(values:get("layers"), "\0") }
    for index, key in ipairs({ "actions", "axes", "buses" }) do
      parts[index + 1] = table.concat(names.sorted(values:get(key)), "\0")
    end
    return table.concat(parts, "\1")
  end
  return pages
end
