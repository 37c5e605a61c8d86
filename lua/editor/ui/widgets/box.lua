-- Rows and columns: flex-style layout along one axis.

local Widget = require("editor.ui.widget")
local rect = require("editor.ui.rect")
local values = require("editor.ui.values")

---@class editor.ui.Box: editor.ui.Widget
local Box = Widget:extend()

local FRACTIONS = { start = 0, center = 0.5, ["end"] = 1 }

function Box:init()
  self.is_row = self.props.direction == "row"
  self.stretches, self.shrinks = not self.is_row, true
end

--- Calls `build` for new children at first, and whenever `key` has changed.
function Box:refreshed()
  if self.props.build and not (self.built and values.same(self.built_key, self.props.key, 1)) then
    self.built, self.built_key = true, self.props.key
    self:set_children({})
    local built = self:ask("build", self.props.key) or {}
    self:set_children(built.bindings and { built } or built)
  end
end

---@return number horizontal
---@return number vertical
function Box:padding()
  local padding = self.props.padding or 0
  if type(padding) == "number" then
    return padding, padding
  end
  return padding[1], padding[2]
end

---@return editor.ui.Widget[]
function Box:shown()
  local shown = {}
  for _, child in ipairs(self.children) do
    shown[#shown + 1] = child.props.visible ~= false and child or nil
  end
  return shown
end

--- Divides a length among children: those that grow share what the others leave.
---@param children editor.ui.Widget[]
---@param length number
---@param width number What a column's children have across.
---@return number[] sizes
---@return number spare
function Box:divide(children, length, width)
  local sizes, weights, shrinkable = {}, 0, 0
  local spare = length - (self.props.gap or 0) * math.max(#children - 1, 0)
  for index, child in ipairs(children) do
    local props = child.props
    if
      (props.grow or 0) > 0
      and length < math.huge
      and not props[self.is_row and "width" or "height"]
    then
      sizes[index] = props[self.is_row and "min_width" or "min_height"] or 0
      weights = weights + props.grow
      child.share = props.grow
    else
      sizes[index] = self.is_row and child:measure(math.huge) or select(2, child:measure(width))
      local shrinks = self.is_row and child.shrinks and not props.width
      shrinkable = shrinkable + (shrinks and sizes[index] or 0)
      child.share = shrinks and -sizes[index] or 0
    end
    spare = spare - sizes[index]
  end

  for index, child in ipairs(children) do
    if spare > 0 and child.share > 0 then
      sizes[index] = sizes[index] + spare * child.share / weights
    elseif spare < 0 and child.share < 0 then
      sizes[index] = math.max(0, sizes[index] - spare * child.share / shrinkable)
    end
  end
  return sizes, weights > 0 and 0 or math.max(spare, 0)
end

---@param available number
---@return number width
---@return number height
function Box:natural_size(available)
  local pad_x, pad_y = self:padding()
  local children, inner = self:shown(), math.max(available - 2 * pad_x, 0)
  local along, across = (self.props.gap or 0) * math.max(#children - 1, 0), 0
  local widths = self.is_row and self:divide(children, inner, inner)

  for index, child in ipairs(children) do
    local width, height = child:measure(widths and widths[index] or inner)
    along = along + (self.is_row and width or height)
    across = math.max(across, self.is_row and height or width)
  end
  if self.is_row then
    return along + 2 * pad_x, across + 2 * pad_y
  end
  return across + 2 * pad_x, along + 2 * pad_y
end

---@param area editor.ui.Rect
function Box:arrange_in(area)
  local inner, children = rect.inset(area, self:padding()), self:shown()
  local is_row, align = self.is_row, self.props.align
  local sizes, spare = self:divide(children, is_row and inner.width or inner.height, inner.width)
  local position = (is_row and inner.x or inner.y)
    + spare * FRACTIONS[self.props.justify or "start"]
  local room = is_row and inner.height or inner.width

  for index, child in ipairs(children) do
    local stretch = align == "stretch" or (not align and (not is_row or child.stretches))
    local breadth = room
    if not stretch or child.props[is_row and "height" or "width"] then
      local width, height = child:measure(is_row and sizes[index] or room)
      breadth = math.min(room, is_row and height or width)
    end
    local offset = math.floor((room - breadth) * (FRACTIONS[align] or is_row and 0.5 or 0))
    local start = math.floor(position + 0.5)
    local length = math.floor(position + sizes[index] + 0.5) - start
    if is_row then
      child:place(rect.new(start, inner.y + offset, length, breadth))
    else
      child:place(rect.new(inner.x + offset, start, breadth, length))
    end
    position = position + sizes[index] + (self.props.gap or 0)
  end
end

function Box:arrange()
  self:arrange_in(self.rect)
end

return Box
