-- Fonts. A character that one lacks comes from its `fallback`, then from the built-in font, and
-- then from the fonts installed on the system.

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local cache = require("engine.assets.cache")
local cooked = require("engine.native.cooked")
local field = require("engine.core.schema.field")
local loading = require("engine.assets.loading")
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
---@return engine.Asset? fallback Nil for the built-in font.
local function fallback_of(load)
  local path = load.entry.settings.fallback
  if path == "" then
    return nil
  end

  local found, other = pcall(cache.find, path, "font")
  if found then
    loading.need(load, other)
  end
  if found and not asset.follows(other, load.asset) then
    return load:follow(other)
  end
  local cause = found and ("%s falls back on it in turn"):format(path) or other
  asset.report(("%s: its fallback cannot be used: %s"):format(load.entry.path, cause))
end

---@param members table
function font.unload(members)
  if members.owns_handle then
    text.destroy_font(members.handle)
  end
end

---@param load engine.AssetLoad
---@return { job: engine.Job?, fallback: engine.Asset? }? read
---@return string? problem
function font.read(load)
  if load.builtin then
    return {}
  end
  local job, problem = load:wait(cooked.read_file(load.file))
  if not job then
    return nil, select(2, load:read()) or problem
  end
  return { job = job, fallback = fallback_of(load) }
end

--- Each load has a new handle, so that no layout or glyph of the last one is taken for its own.
---@param load engine.AssetLoad
---@param read { job: engine.Job, fallback: engine.Asset? }
---@return table? members
---@return string? problem
function font.commit(load, read)
  if load.builtin then
    return { handle = text.font(load.builtin) }
  end

  local fallback = read.fallback and read.fallback.handle or text.font("regular")
  local handle, problem = text.commit_font(load.entry.path, read.job, fallback)
  if not handle then
    return nil, select(2, load:read()) or problem -- It may be a Git LFS pointer.
  end
  font.unload(load.previous)
  return { handle = handle, owns_handle = true }
end

return font
