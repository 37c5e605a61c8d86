-- The editor's UI toolkit. docs/toolkit.md describes each widget's properties.

local Box = require("editor.ui.widgets.box")
local basic = require("editor.ui.widgets.basic")
local controls = require("editor.ui.widgets.controls")
local values = require("editor.ui.values")

---@param class editor.ui.Widget
---@param defaults? table
---@return fun(props?: table): editor.ui.Widget
local function constructor(class, defaults)
  return function(props)
    if props ~= nil and type(props) ~= "table" then
      error("a widget is made from a table of properties, not a " .. type(props), 2)
    end
    return class:new(values.merge(defaults or {}, props))
  end
end

return {
  rect = require("editor.ui.rect").new,

  row = constructor(Box, { direction = "row" }),
  column = constructor(Box),
  flow = constructor(require("editor.ui.widgets.flow")),
  spacer = constructor(require("editor.ui.widget"), { grow = 1 }),
  scroll = constructor(require("editor.ui.widgets.scroll")),
  section = constructor(require("editor.ui.widgets.section")),
  dock = constructor(require("editor.ui.widgets.dock")),

  separator = constructor(basic.Separator),
  label = constructor(basic.Label),
  icon = constructor(basic.Icon),
  progress = constructor(require("editor.ui.widgets.progress")),
  placeholder = constructor(basic.Placeholder),
  custom = constructor(require("editor.ui.widgets.custom")),
  viewport = constructor(require("editor.ui.widgets.viewport")),

  button = constructor(controls.Button),
  checkbox = constructor(controls.Checkbox),
  dropdown = constructor(controls.Dropdown),
  text_field = constructor(require("editor.ui.widgets.text_field")),
  code = constructor(require("editor.ui.widgets.code")),
  code_buffer = require("editor.ui.code.buffer").new,
  number_field = constructor(require("editor.ui.widgets.number_field")),
  color_field = constructor(require("editor.ui.widgets.color_field")),

  list = constructor(require("editor.ui.widgets.list")),
  tree = constructor(require("editor.ui.widgets.tree")),
  tabs = constructor(require("editor.ui.widgets.tabs")),
  grid = constructor(require("editor.ui.widgets.grid")),
  menu_bar = constructor(require("editor.ui.widgets.menu_bar")),
}
