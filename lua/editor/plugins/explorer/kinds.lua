-- The name, icon and colour of each kind of file.

local looks = require("editor.plugins.common.looks")

local kinds = {}

--- Middling tones, which show on both themes.
local COLORS = {
  folder = 0x7f9cc4ff,
  scene = 0xe8705fff,
  prefab = 0x4f9df0ff,
  model = 0x2fb3b3ff,
  material = 0xe0962fff,
  texture = 0xa886ecff,
  script = 0x5cb566ff,
  shader = 0xd98a6aff,
  audio = 0xe670b0ff,
  font = 0xb39872ff,
  data = 0xb0ac35ff,
}

local ICONS =
  { folder = "folder", file = "insert_drive_file", project = "settings", shader = "gradient" }

---@param kind string
---@return string
function kinds.icon(kind)
  return ICONS[kind] or looks.asset_icon(kind)
end

---@param kind string
---@return editor.ui.Color
function kinds.color(kind)
  return COLORS[kind] or kind == "file" and "text_faint" or "text_dim"
end

---@param kind string
---@return string
function kinds.title(kind)
  return (kind:gsub("^%l", string.upper))
end

--- The kind that drags and subjects carry: nil for what is not an asset.
---@param kind string
---@return string?
function kinds.of_asset(kind)
  return kind ~= "folder" and kind ~= "file" and kind or nil
end

return kinds
