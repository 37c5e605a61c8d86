-- RectTransform: where an object lies in its parent's rectangle. Y runs down from the top left.

local element = require("engine.features.ui.element")
local field = require("engine.core.schema.field")

local MIDDLE = { 0.5, 0.5 }

--- The upright box around it in window pixels. Nil unless it is active under a canvas.
---@param record engine.ui.Record
---@return { x: number, y: number, width: number, height: number }?
local function rect(record)
  local node = require("engine.features.ui.tree").current(record.scene).node_of[record]
  if node then
    local left, top, right, bottom = node:around(node.x, node.y, node.width, node.height)
    return { x = left, y = top, width = right - left, height = bottom - top }
  end
end

element.define({
  name = "RectTransform",
  icon = "crop_free",
  slot = "rect",
  fields = {
    anchor_min = field.vec2(MIDDLE, { step = 0.05, tooltip = "0, 0 is the parent's top left" }),
    anchor_max = field.vec2(MIDDLE, { step = 0.05, tooltip = "It stretches where the two differ" }),
    pivot = field.vec2(MIDDLE, { step = 0.05, tooltip = "Its own point that sits on the anchor" }),
    position = field.vec2(nil, { tooltip = "How far it is moved from there" }),
    size = field.vec2(nil, { tooltip = "Where it does not stretch. 0 fits what it holds" }),
    margins = field.vec4(
      nil,
      { parts = { "L", "T", "R", "B" }, tooltip = "Room to its left, top, right and bottom" }
    ),
    rotation = field.number(0, { angle = true, tooltip = "Clockwise, about the pivot" }),
    scale = field.vec2({ 1, 1 }, { step = 0.05 }),
    opacity = field.number(1, { min = 0, max = 1, tooltip = "Of it and its children" }),
    clip = field.boolean(false, { tooltip = "Cuts its children off at its edge" }),
    grow = field.number(0, { min = 0, tooltip = "Its share of a row's or column's spare room" }),
    ignore_layout = field.boolean(false, { tooltip = "Uses its anchors even in a row or column" }),
  },
  properties = { rect = { get = rect } },
})
