-- How controls look: the measures and the strokes that they share. Colours come from the canvas.

local Label = require("engine.features.ui.label")
local canvas = require("engine.native.canvas")
local color = require("engine.core.math.color")
local text = require("engine.native.text")

local look = {}

-- In ems of the canvas's font, so that controls grow with their text.
look.HEIGHT = 2.2
look.PADDING = 0.7
look.FIELD_WIDTH = 12

look.WHITE = color(1, 1, 1)
look.BLACK = color(0, 0, 0)

local EASE_SECONDS = 0.1
local DISABLED_OPACITY = 0.45
local HOVER_LIGHT = 0.12
local PRESS_SHADE = 0.25
local EDGE_OPACITY = 0.14
local RING_WIDTH = 2

---@param value number
---@return integer
local function byte(value)
  return math.floor(math.max(0, math.min(value, 1)) * 255 + 0.5)
end

--- A colour as the canvas takes it.
---@param value engine.Color
---@param opacity number
---@param light? number Towards white, or below 0 towards black.
---@return integer
function look.pack(value, opacity, light)
  local added, kept = math.max(light or 0, 0), 1 - math.abs(light or 0)
  local red, green = byte(value.r * kept + added), byte(value.g * kept + added)
  return ((red * 256 + green) * 256 + byte(value.b * kept + added)) * 256 + byte(value.a * opacity)
end

--- A length in ems as whole pixels.
---@param node engine.ui.Node
---@param ems number
---@return integer
function look.em(node, ems)
  return math.floor(node.theme.font_size * node.scale * ems + 0.5)
end

--- A length in canvas units as whole pixels, and at least one.
---@param node engine.ui.Node
---@param units number
---@return integer
function look.stroke(node, units)
  return math.max(1, math.floor(units * node.scale + 0.5))
end

---@param _ engine.ui.Record
---@param node engine.ui.Node
---@return number
function look.control_height(_, node)
  return look.em(node, look.HEIGHT)
end

---@param _ engine.ui.Record
---@param node engine.ui.Node
---@return number
function look.field_width(_, node)
  return look.em(node, look.FIELD_WIDTH)
end

---@param node engine.ui.Node
---@param own? engine.Asset
---@return integer font
function look.font(node, own)
  local asset = own or node.theme.font
  return asset and asset.handle or text.font("regular")
end

--- A label in the canvas's font.
---@param holder table
---@param key any
---@param node engine.ui.Node
---@param content string
---@return engine.ui.Label
function look.label(holder, key, node, content)
  return Label.of(holder, key, content, look.font(node), node.theme.font_size * node.scale)
end

--- Moves `record[key]` towards a target between 0 and 1, in real time.
---@param record engine.ui.Record
---@param node engine.ui.Node
---@param key string
---@param target number
---@return number
function look.ease(record, node, key, target)
  local value, reach = record[key] or target, node.tree.elapsed / EASE_SECONDS
  record[key] = math.max(value - reach, math.min(target, value + reach))
  return record[key]
end

--- The opacity of a node's control.
---@param node engine.ui.Node
---@return number
function look.opacity(node)
  local control = node.control
  return node.opacity * (control and not control.values.interactable and DISABLED_OPACITY or 1)
end

--- How much lighter (or darker) the mouse makes a node's control. Call it once a frame.
---@param node engine.ui.Node
---@return number
function look.light(node)
  local tree, control = node.tree, node.control
  if not control or control.type.scrolls then
    return 0
  end
  local glow = look.ease(control, node, "glow", tree.hovered == control and 1 or 0)
  local down = tree.pressed == control and tree.hovered == control
  if control.type.click and (down or tree.now < (control.flash_until or 0)) then
    return -PRESS_SHADE
  end
  return glow * HOVER_LIGHT
end

--- A rounded box with a faint edge, over the whole node. An image on the object stands in for it.
---@param node engine.ui.Node
---@param shade? number Below 0 for a sunken field.
function look.plate(node, shade)
  if not node.image then
    local theme, opacity, x, y = node.theme, look.opacity(node), node.x, node.y
    local radius = theme.corner_radius * node.scale
    local fill = look.pack(theme.control_color, opacity, node.light + (shade or 0))
    local edge = look.pack(theme.text_color, opacity * EDGE_OPACITY)
    canvas.rect(x, y, node.width, node.height, fill, radius, 0)
    canvas.rect(x, y, node.width, node.height, edge, radius, look.stroke(node, 1))
  end
end

--- The ring on the focused control. It lies inside the node, where no scroll view cuts it off.
---@param node engine.ui.Node
function look.ring(node)
  local theme = node.theme
  local rgba, radius = look.pack(theme.accent_color, node.opacity), theme.corner_radius * node.scale
  canvas.rect(node.x, node.y, node.width, node.height, rgba, radius, look.stroke(node, RING_WIDTH))
end

--- Confines drawing to a rectangle in a node's space, within what the node itself may show.
---@param node engine.ui.Node
---@param x number
---@param y number
---@param width number
---@param height number
function look.clip(node, x, y, width, height)
  local left, top, right, bottom = node:visible_part(x, y, width, height)
  canvas.clip(left, top, right - left, bottom - top)
end

return look
