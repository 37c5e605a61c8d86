-- The pages of the project's settings. What the engine declares beyond them goes on a last one.

local buses = require("editor.plugins.settings.buses")
local editor = require("editor")
local input = require("editor.plugins.settings.input")
local layers = require("editor.plugins.settings.layers")
local names = require("editor.plugins.settings.names")
local window = require("editor.plugins.settings.window")

local PAGES = {
  { title = "General", icon = "settings", "name", "title", "icon", "start_scene", "ignore" },
  { title = "Window", icon = "web_asset", "width", "height", "fullscreen", "resizable", "vsync" },
  { title = "Input", icon = "sports_esports", "gamepad_dead_zone", "actions", "axes" },
  { title = "Layers", icon = "layers", "layers" },
  {
    title = "Quality",
    icon = "high_quality",
    "quality",
    "auto_quality",
    "target_frame_rate",
    "max_frame_rate",
  },
  {
    title = "Physics",
    icon = "sports_basketball",
    "gravity",
    "physics_iterations",
    "ignored_collisions",
  },
  { title = "Scripts", icon = "code", "script_time_limit", "script_memory_limit" },
  { title = "Audio", icon = "volume_up", "buses" },
  { title = "Export", icon = "inventory_2", "game_version", "include" },
}

--- Settings that take several rows.
local ROWS = {
  actions = input.actions,
  axes = input.axes,
  buses = buses,
  layers = layers.layers,
  ignored_collisions = layers.ignored_collisions,
}

--- An editor of a path, which offers the files of one kind.
---@param kind string
---@param optional? boolean
---@return fun(field: engine.Field, binding: editor.Binding): editor.ui.Widget
local function path_dropdown(kind, optional)
  return function(_, binding)
    local options = { optional and { value = "", text = "None" } or nil } ---@type any[]
    for _, entry in ipairs(editor.assets.list(kind)) do
      options[#options + 1] = entry.path
    end
    return editor.ui.dropdown(binding:props({
      options = options,
      placeholder = function()
        return binding:get() .. " (missing)"
      end,
    }))
  end
end

local EDITORS = { start_scene = path_dropdown("scene"), icon = path_dropdown("texture", true) }

---@param values editor.SettingsEditor
---@param fields engine.Field[]
---@return editor.SettingsRow[]
local function rows_of(values, fields)
  local rows = {}
  for _, field in ipairs(fields) do
    local key = field.name
    local own = ROWS[key] and ROWS[key](values, field)
      or { window.field_row(values, key, field, EDITORS[key]) }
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
