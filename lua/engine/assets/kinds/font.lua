-- Fonts. A character that one lacks comes from its `fallback`, then from the built-in font, and
-- then from the fonts installed on the system.

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local cache = require("engine.assets.cache")
local field = require("engine.core.schema.field")
local text = require("engine.native.text")

---@class engine.FontKind: engine.AssetKind
local font = {
  name = "font",
  extensions = { "ttf", "otf", "ttc" },
  binary = true,
  settings = Schema.new("FontSettings", {
    fallback = field.string("", { tooltip = "The path of a font for the characters this lacks" }),
  }),
  builtin = { regular = true, bold = true, mono = true, icons = true },
}

--- Text stays readable while its font is broken.
---@return table members
function font.placeholder()
  return { handle = text.font("regular") }
end

---@param load engine.AssetLoad
---@return integer handle
local function fallback_of(load)
  local path = load.entry.settings.fallback
  if path == "" then
    return text.font("regular")
  end

  local found, other = pcall(cache.get, path, "font")
  if found and not asset.follows(other, load.asset) then
    return load:follow(other).handle
  end
  local cause = found and ("%s falls back on it in turn"):format(path) or other
  asset.report(("%s: its fallback cannot be used: %s"):format(load.entry.path, cause))
  return text.font("regular")
end

---@param members table
function font.unload(members)
  if members.owns_handle then
    text.destroy_font(members.handle)
  end
end

--- Each load has a new handle, so that no layout or glyph of the last one is taken for its own.
---@param load engine.AssetLoad
---@return table? members
---@return string? problem
function font.load(load)
  if load.builtin then
    return { handle = text.font(load.builtin) }
  end

  local contents, problem = load:read()
  local handle
  if contents then
    handle, problem = text.create_font(load.entry.path, contents, fallback_of(load))
  end
  if not handle then
    return nil, problem
  end
  font.unload(load.previous)
  return { handle = handle, owns_handle = true }
end

return font
