-- UIToggle: a check box with a label.

local canvas = require("engine.native.canvas")
local element = require("engine.features.ui.element")
local field = require("engine.core.schema.field")
local look = require("engine.features.ui.look")

---@class engine.ui.ToggleRecord: engine.ui.Record
---@field shown? number How much of its tick shows, from 0 to 1.

-- In ems.
local INSET, BOX, GAP = 0.5, 1.2, 0.55

local EDGE_OPACITY = 0.35

---@param node engine.ui.Node
---@return number
local function label_start(node)
  return look.em(node, INSET) + look.em(node, BOX) + look.em(node, GAP)
end

---@param record engine.ui.ToggleRecord
local function flip(record)
  element.enter(record, "checked", not record.values.checked)
end

---@param record engine.ui.ToggleRecord
---@param node engine.ui.Node
local function draw(record, node)
  local theme, opacity, side = node.theme, look.opacity(node), look.em(node, BOX)
  local x, y = node.x + look.em(node, INSET), node.y + math.floor((node.height - side) / 2)
  local radius = math.min(theme.corner_radius * node.scale * 0.6, side / 2)
  local checked = opacity * look.ease(record, node, "shown", record.values.checked and 1 or 0)

  local edge = look.pack(theme.text_color, opacity * EDGE_OPACITY)
  canvas.rect(x, y, side, side, look.pack(theme.control_color, opacity, node.light), radius, 0)
  canvas.rect(x, y, side, side, edge, radius, look.stroke(node, 1))
  if checked > 0 then
    local tick, width = look.pack(look.WHITE, checked), side * 0.12
    canvas.rect(x, y, side, side, look.pack(theme.accent_color, checked, node.light), radius, 0)
    canvas.line(x + side * 0.26, y + side * 0.52, x + side * 0.43, y + side * 0.69, tick, width)
    canvas.line(x + side * 0.43, y + side * 0.69, x + side * 0.75, y + side * 0.33, tick, width)
  end

  local start, rgba = label_start(node), look.pack(theme.text_color, opacity)
  local label = look.label(record, "label", node, record.values.text)
  label:draw_line(node.x + start, node.y, node.width - start, node.height, "left", rgba)
end

element.define_control({
  name = "UIToggle",
  icon = "check_box",
  slot = "control",
  fields = { text = field.string("Toggle"), checked = field.boolean(false) },
  only_looks = { checked = true },
  signals = { "changed" },
  natural_width = function(record, node)
    local width = look.label(record, "label", node, record.values.text).width
    return label_start(node) + (width > 0 and width + look.em(node, INSET) or 0)
  end,
  natural_height = look.control_height,
  draw = draw,
  click = flip,
  accept = flip,
})
