-- The theme and the scale of the interface, as the user's settings have them.

local field = require("engine.schema.field")
local registries = require("editor.shell.registries")
local settings = require("editor.shell.settings")
local window = require("engine.native.window")

local appearance = {}

local SCALES =
  { "auto", "75%", "90%", "100%", "110%", "125%", "150%", "175%", "200%", "250%", "300%" }

--- A display with this many rows is taken to need twice the scale.
local DENSE_HEIGHT = 2000

settings.built_in({
  id = "editor.theme",
  section = "Interface",
  field = field.string("dark"),
})
settings.built_in({
  id = "editor.scale",
  section = "Interface",
  field = field.enum("auto", SCALES, { tooltip = "The size of text and controls" }),
})

--- The scale that suits the display, unless the environment gives one.
---@return number
function appearance.automatic_scale()
  local display = window.display_modes()[1]
  local scale = tonumber(os.getenv("LLUNA_SCALE") or os.getenv("GDK_SCALE") or "")
    or (display and display.height >= DENSE_HEIGHT and 2 or 1)
  return math.max(0.5, math.min(scale, 4))
end

---@param automatic number
---@return number
function appearance.scale(automatic)
  local percent = tonumber(settings.get("editor.scale"):match("%d*"))
  return percent and percent / 100 or automatic
end

--- The built-in themes, then plugins'.
---@return editor.Theme[]
function appearance.themes()
  local dark, light =
    { id = "dark", title = "Dark" }, { id = "light", title = "Light", base = "light" }
  return { dark, light, unpack(registries.themes.items) }
end

--- Brings a root up to date with the settings.
---@param root editor.ui.Root
---@param automatic number The scale for "auto".
function appearance.apply(root, automatic)
  if root.scale ~= appearance.scale(automatic) then
    root:resize(root.width, root.height, appearance.scale(automatic))
  end

  -- A plugin's theme stays chosen while the plugin is away.
  local id = settings.get("editor.theme")
  local theme = registries.themes:find("id", id) or { base = id == "light" and id }
  if root.theme ~= (theme.base or "dark") or root.theme_changes ~= theme.colors then
    root:set_theme(theme.base or "dark", theme.colors)
  end
end

return appearance
