-- UILayout: lines an object's children up in a row or a column.

local element = require("engine.features.ui.element")
local field = require("engine.core.schema.field")

element.define({
  name = "UILayout",
  icon = "view_agenda",
  slot = "layout",
  fields = {
    direction = field.enum("column", { "column", "row" }),
    spacing = field.number(10),
    padding = field.vec4(
      nil,
      { parts = { "L", "T", "R", "B" }, tooltip = "Room inside its left, top, right and bottom" }
    ),
    align = field.enum("stretch", { "stretch", "start", "center", "end" }, {
      tooltip = "Across the direction",
    }),
    justify = field.enum("start", { "start", "center", "end", "space_between" }, {
      tooltip = "Along the direction",
    }),
  },
})
