-- UIButton. A UIImage on its object stands in for its plate, and a UIText for its label.

local element = require("engine.features.ui.element")
local field = require("engine.core.schema.field")
local look = require("engine.features.ui.look")

--- How long a key's press shows, in seconds.
local FLASH = 0.12
local SIDE_PADDING = 1.2

--- The image that is all there is to a button, if it has no label.
---@param record engine.ui.Record
---@param node engine.ui.Node
---@return engine.ui.Record?
local function picture_of(record, node)
  return record.values.text == "" and not node.text and node.image or nil
end

element.define_control({
  name = "UIButton",
  icon = "touch_app",
  slot = "control",
  fields = { text = field.string("Button") },
  signals = { "clicked" },

  natural_width = function(record, node)
    local picture = picture_of(record, node)
    if picture then
      return picture.type.natural_width(picture, node)
    end
    local width = node.text and node.text.type.natural_width(node.text, node)
      or look.label(record, "label", node, record.values.text).width
    return width + 2 * look.em(node, SIDE_PADDING)
  end,

  natural_height = function(record, node, width)
    local picture = picture_of(record, node)
    if picture then
      return picture.type.natural_height(picture, node, width)
    end
    local height = node.text and node.text.type.natural_height(node.text, node, width) or 0
    return math.max(height + look.em(node, look.PADDING), look.em(node, look.HEIGHT))
  end,

  draw = function(record, node)
    look.plate(node)
    if not node.text then
      local inset, rgba = look.em(node, 0.3), look.pack(node.theme.text_color, look.opacity(node))
      local label = look.label(record, "label", node, record.values.text)
      label:draw_line(node.x + inset, node.y, node.width - 2 * inset, node.height, "center", rgba)
    end
  end,

  click = function(record)
    element.emit(record, "clicked")
  end,

  accept = function(record, node)
    record.flash_until = node.tree.now + FLASH
    element.emit(record, "clicked")
  end,
})
