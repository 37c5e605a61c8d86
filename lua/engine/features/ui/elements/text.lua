-- UIText: text in any script, shaped, aligned, wrapped and outlined.

local Label = require("engine.features.ui.label")
local canvas = require("engine.native.canvas")
local element = require("engine.features.ui.element")
local field = require("engine.assets.field")
local look = require("engine.features.ui.look")

local VERTICAL_SHARES = { top = 0, middle = 0.5, bottom = 1 }
local WIDEST_OUTLINE = 64

---@param record engine.ui.Record
---@param node engine.ui.Node
---@return engine.ui.Label
local function label_of(record, node)
  local values, scale = record.values, node.scale
  local font, spacing = look.font(node, values.font), values.letter_spacing * scale
  local size = values.size * scale
  return Label.of(
    record,
    "label",
    values.text,
    font,
    size,
    spacing,
    values.line_spacing,
    values.kerning
  )
end

---@param record engine.ui.Record
---@param node engine.ui.Node
---@param width number
---@return number
local function natural_height(record, node, width)
  local label = label_of(record, node)
  return record.values.wrap and label:height_in(width) or label.height
end

---@param record engine.ui.Record
---@param node engine.ui.Node
local function draw(record, node)
  local values, height = record.values, natural_height(record, node, node.width)
  local label, outline = record.label, math.min(values.outline * node.scale, WIDEST_OUTLINE)
  local y = node.y + math.floor((node.height - height) * VERTICAL_SHARES[values.vertical_align])
  local reach = label.style.size + outline
  if not node:shows(y - reach, height + 2 * reach) then
    return
  end

  local align, opacity = values.align, look.opacity(node)
  if align == "auto" then
    align = node.control and "center" or label.right_to_left and "right" or "left"
  end
  local x = node.x + label:fit(node.width, align, values.wrap and "wrap" or nil)
  if outline > 0 then
    canvas.text(values.text, label.style, x, y, look.pack(values.outline_color, opacity), outline)
  end
  canvas.text(values.text, label.style, x, y, look.pack(values.color, opacity))
end

element.define({
  name = "UIText",
  icon = "text_fields",
  slot = "text",
  fields = {
    text = field.string("Text"),
    font = field.asset("font", { tooltip = "By default, the canvas's" }),
    size = field.number(20, { min = 1, max = 1000 }),
    color = field.color(),
    align = field.enum("auto", { "auto", "left", "center", "right" }, {
      tooltip = "auto: the side that its script starts from, or the centre of a button",
    }),
    vertical_align = field.enum("middle", { "top", "middle", "bottom" }),
    wrap = field.boolean(true),
    letter_spacing = field.number(0, { min = -1000, max = 1000, step = 0.1 }),
    line_spacing = field.number(1, { min = 0.1, max = 100, step = 0.05 }),
    kerning = field.boolean(true),
    outline = field.number(0, { min = 0, max = WIDEST_OUTLINE, step = 0.25 }),
    outline_color = field.color(look.BLACK),
  },
  only_looks = {
    color = true,
    align = true,
    vertical_align = true,
    outline = true,
    outline_color = true,
  },
  natural_width = function(record, node)
    return label_of(record, node).width
  end,
  natural_height = natural_height,
  draw = draw,
})
