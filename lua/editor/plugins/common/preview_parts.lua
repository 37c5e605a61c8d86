-- What the inspector's previews of assets are made of.

local editor = require("editor")

local ui = editor.ui

local parts = {}

local HEIGHT = 168

--- The line of facts below a picture.
---@param text string|fun(): string
---@param id? string For a further line.
---@return editor.ui.Widget
function parts.facts(text, id)
  return ui.label({
    id = id or "asset.facts",
    text = text,
    color = "text_dim",
    align = "center",
    grow = 0,
  })
end

--- Gives the props of a picture its size and background.
---@param props table
---@return table props
function parts.framed(props)
  props.id, props.grow, props.background = "asset.preview", 0, props.background or "field"
  props.height = props.height or HEIGHT
  return props
end

return parts
