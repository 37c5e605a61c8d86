-- The name, icon and colour of each kind of file.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local kinds = {}

local FOLDER_COLOR = 0x7f9cc4ff

--- Of what is listed among assets, and is none.
local ICONS = { folder = "folder", file = "insert_drive_file", project = "settings" }

---@param kind string
---@return string
function kinds.icon(kind)
  return ICONS[kind] or looks.asset_icon(kind)
end

---@param kind string
---@return editor.ui.Color
function kinds.color(kind)
  return kind == "folder" and FOLDER_COLOR
    or kind == "file" and "text_faint"
    or editor.assets.type(kind).color
    or "text_dim"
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
