-- The fields of a RectTransform, by whose defaults an object without one is laid out.

local Schema = require("engine.core.schema")
local field = require("engine.core.schema.field")

local MIDDLE = { 0.5, 0.5 }

local box = {}

box.FIELDS = {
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
}

box.DEFAULT = assert(Schema.new("RectTransform", box.FIELDS):check())

return box
