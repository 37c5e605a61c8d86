-- RectTransform: where an object lies in its parent's rectangle. Y runs down from the top left.

local Tree = require("engine.features.ui.tree")
local box = require("engine.features.ui.box")
local element = require("engine.features.ui.element")

--- The upright box around it in window pixels. Nil unless it is active under a canvas.
---@param record engine.ui.Record
---@return { x: number, y: number, width: number, height: number }?
local function rect(record)
  local node = Tree.current(record.scene).node_of[record]
  if node then
    local left, top, right, bottom = node:around(node.x, node.y, node.width, node.height)
    return { x = left, y = top, width = right - left, height = bottom - top }
  end
end

element.define({
  name = "RectTransform",
  icon = "crop_free",
  slot = "rect",
  fields = box.FIELDS,
  properties = { rect = { get = rect } },
})
