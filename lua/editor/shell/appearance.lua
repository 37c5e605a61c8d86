-- The theme and the scale of the interface, as the user's settings and the desktop have them.

local field = require("engine.core.schema.field")
local registries = require("editor.core.registries")
local settings = require("editor.shell.settings")
local window = require("engine.native.window")

local appearance = {}

local SCALES =
  { "auto", "75%", "90%", "100%", "110%", "125%", "150%", "175%", "200%", "250%", "300%" }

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

--- The user's own scale, or else the one that suits the desktop.
---@param usual? number Where there is no desktop, or no window yet.
---@return number
function appearance.scale(usual)
  local percent = tonumber(settings.get("editor.scale"):match("%d*"))
  local scale = percent and percent / 100
    or tonumber(os.getenv("LLUNA_SCALE") or "")
    or window.scale()
    or usual
  return math.max(0.5, math.min(scale or 1, 4))
end

--- The built-in themes, then plugins'.
---@return editor.Theme[]
function appearance.themes()
  local dark, light =
    { id = "dark", title = "Dark" }, { id = "light", title = "Light", base = "light" }
  return { dark, light, unpack(registries.themes.items) }
end

--- Brings a root up to date with the settings and the desktop.
---@param root editor.ui.Root
---@param usual number The scale for "auto" where there is no desktop.
function appearance.apply(root, usual)
  local scale = appearance.scale(usual)
  if root.scale ~= scale then
    root:resize(root.width, root.height, scale)
  end

  -- A plugin's theme stays chosen while the plugin is away.
  local id = settings.get("editor.theme")
  local theme = registries.themes:find("id", id) or { base = id == "light" and id }
  if root.theme ~= (theme.base or "dark") or root.theme_changes ~= theme.colors then
    root:set_theme(theme.base or "dark", theme.colors)
  end
end

return appearance
