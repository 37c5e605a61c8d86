-- The words and icons that the built-in panels show things by.

local editor = require("editor")

local looks = {}

local NARROW_WINDOW = 900

---@param kind string
---@return string
function looks.asset_icon(kind)
  return editor.assets.icon(kind) or "description"
end

--- The icon of an object's first component.
---@param object engine.Object
---@return string?
function looks.object_icon(object)
  local first = object:components()[1]
  return first and editor.type_of(first).icon
end

---@param path string
---@return string
function looks.file_name(path)
  return path:match("[^/]*$")
end

--- A file's name, or "Hull (ship.glb)" for a material inside a model.
---@param asset { path: string?, part: string? }
---@return string
function looks.asset_name(asset)
  local file, name = looks.file_name(asset.path or ""), (asset.part or ""):match("^material/(.*)")
  return name and ("%s (%s)"):format(name, file) or file
end

--- "field_of_view" as "Field of view".
---@param field engine.Field
---@return string
function looks.label(field)
  return field.label or (field.name:gsub("_", " "):gsub("^%l", string.upper))
end

--- "scene_view.grid" as "Scene view".
---@param id string A command's.
---@return string
function looks.command_group(id)
  return (id:match("^[^.]*"):gsub("_", " "):gsub("^%l", string.upper))
end

--- Whether the window has too little room for labels to go beside their fields.
---@return boolean
function looks.is_narrow()
  local root = editor.window()
  return root ~= nil and root.rect.width < NARROW_WINDOW
end

--- A row of widgets, which is a column while the window is narrow.
---@param props { gap: number?, grow: number? }
---@param ... editor.ui.Widget
---@return editor.ui.Widget
function looks.side_by_side(props, ...)
  local widgets = { ... }
  return editor.ui.column({
    grow = props.grow,
    key = looks.is_narrow,
    build = function(narrow)
      local line = { grow = props.grow, gap = props.gap, align = "stretch", unpack(widgets) }
      return (narrow and editor.ui.column or editor.ui.row)(line)
    end,
  })
end

return looks
