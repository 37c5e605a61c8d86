-- UIDropdown: one choice from a list.

local Popup = require("engine.features.ui.popup")
local canvas = require("engine.native.canvas")
local element = require("engine.features.ui.element")
local field = require("engine.core.schema.field")
local look = require("engine.features.ui.look")

---@class engine.ui.DropdownRecord: engine.ui.Record
---@field labels? engine.ui.Label[] Of its options.

--- The room for the arrow, in ems.
local ARROW = 2

local STEERING = { up = -1, down = 1 }

---@param record engine.ui.DropdownRecord
---@param node engine.ui.Node
---@return number
local function natural_width(record, node)
  record.labels = record.labels or {}
  local widest = 0
  for index, option in ipairs(record.values.options) do
    widest = math.max(widest, look.label(record.labels, index, node, option).width)
  end
  return math.max(look.field_width(record, node), widest + look.em(node, look.PADDING + ARROW) + 1)
end

---@param record engine.ui.DropdownRecord
---@param node engine.ui.Node
local function draw(record, node)
  look.plate(node)
  local padding, arrow = look.em(node, look.PADDING), look.em(node, ARROW)
  local rgba = look.pack(node.theme.text_color, look.opacity(node))
  local label =
    look.label(record, "label", node, record.values.options[record.values.selected] or "")
  label:draw_line(node.x + padding, node.y, node.width - padding - arrow, node.height, "left", rgba)

  local x, y, reach = node.x + node.width - arrow / 2, node.y + node.height / 2, arrow / 8
  canvas.line(x - reach, y - reach / 2, x, y + reach / 2, rgba, reach * 0.4)
  canvas.line(x, y + reach / 2, x + reach, y - reach / 2, rgba, reach * 0.4)
end

element.define_control({
  name = "UIDropdown",
  icon = "arrow_drop_down_circle",
  slot = "control",
  fields = {
    options = field.array(field.string(), { "First", "Second", "Third" }),
    selected = field.integer(1, { min = 0, tooltip = "From 1; 0 for none" }),
  },
  only_looks = { selected = true },
  signals = { "changed" },
  natural_width = natural_width,
  natural_height = look.control_height,
  draw = draw,

  press = function(record, node)
    Popup.open(record, node.tree)
  end,

  accept = function(record, node)
    if node.tree.popup then
      node.tree.popup:choose()
    else
      Popup.open(record, node.tree)
    end
  end,

  steer = function(_, node, direction)
    local popup = node.tree.popup
    if popup then
      popup:mark(popup.marked + (STEERING[direction] or 0))
    end
    return popup ~= nil
  end,
})
