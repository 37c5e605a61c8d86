-- How far a scroll view can scroll and has scrolled.

local look = require("engine.features.ui.look")

---@class engine.ui.ScrollRecord: engine.ui.Record
---@field across engine.ui.ScrollAxis
---@field down engine.ui.ScrollAxis
---@field grip? number Where the mouse holds a bar's thumb, from its start.
---@field drags_down? boolean That is the upright bar.

---@class engine.ui.ScrollAxis
---@field enabled boolean
---@field offset number In canvas units, so that it holds when the window is resized.
---@field first number Where the content starts, in pixels from the view's edge: 0 or less.
---@field range number How many pixels of it are hidden.
---@field shift number How many pixels back the children are drawn.

local scrolling = {}

--- The room that a bar takes, in ems.
scrolling.BAR = 0.7

---@return engine.ui.ScrollAxis
function scrolling.axis()
  return { enabled = false, offset = 0, first = 0, range = 0, shift = 0 }
end

--- The size of the part that shows the content.
---@param record engine.ui.ScrollRecord
---@param node engine.ui.Node
---@return number width
---@return number height
function scrolling.viewport(record, node)
  local direction, bar = record.values.direction, look.em(node, scrolling.BAR)
  record.across.enabled, record.down.enabled = direction ~= "vertical", direction ~= "horizontal"
  return math.max(0, node.width - (record.down.enabled and bar or 0)),
    math.max(0, node.height - (record.across.enabled and bar or 0))
end

--- Scrolls to so many pixels from the start, or as near as it can.
---@param axis engine.ui.ScrollAxis
---@param node engine.ui.Node
---@param pixels number
---@return boolean moved
function scrolling.to(axis, node, pixels)
  local before = axis.shift
  pixels = math.max(0, math.min(pixels, axis.range))
  axis.offset, axis.shift = pixels / node.scale, axis.first + math.floor(pixels + 0.5)
  node.tree.needs_settling = true
  return axis.shift ~= before
end

---@param axis engine.ui.ScrollAxis
---@param node engine.ui.Node
---@param pixels number
---@return boolean moved
function scrolling.by(axis, node, pixels)
  return scrolling.to(axis, node, axis.offset * node.scale + pixels)
end

---@param axis engine.ui.ScrollAxis
---@param node engine.ui.Node
---@param first number
---@param hidden number
local function set_range(axis, node, first, hidden)
  axis.first, axis.range = axis.enabled and first or 0, axis.enabled and hidden or 0
  scrolling.by(axis, node, 0)
end

--- Finds how far the content reaches, once the children have their places.
---@param record engine.ui.ScrollRecord
---@param node engine.ui.Node
---@param right number It reaches at least this far.
---@param bottom number
function scrolling.measure(record, node, right, bottom)
  local left, top, scale = 0, 0, node.scale
  for _, child in ipairs(node.children) do
    local margins = child.box.margins
    left = math.min(left, math.ceil(child.left - margins.x * scale - 0.5))
    top = math.min(top, math.ceil(child.top - margins.y * scale - 0.5))
    right = math.max(right, math.floor(child.left + child.width + margins.z * scale))
    bottom = math.max(bottom, math.floor(child.top + child.height + margins.w * scale))
  end
  set_range(record.across, node, left, right - left - node.inner_width)
  set_range(record.down, node, top, bottom - top - node.inner_height)
end

--- How far to scroll so that a stretch lies in a view that starts at 0, with a little around it.
---@param start number
---@param length number
---@param view number
---@param border number
---@return number
local function shortfall(start, length, view, border)
  border = math.max(0, math.min(border, (view - length) / 2))
  return math.min(start - border, math.max(0, start + length + border - view))
end

--- Scrolls every view around a node until it shows.
---@param shown engine.ui.Node
function scrolling.reveal(shown)
  local x, y, node = shown.x, shown.y, shown.parent
  while node do
    local record, border = node:scroller(), look.em(node, look.PADDING)
    if record then
      local across, down = record.across.shift, record.down.shift
      scrolling.by(
        record.across,
        node,
        shortfall(x - node.x, shown.width, node.inner_width, border)
      )
      scrolling.by(
        record.down,
        node,
        shortfall(y - node.y, shown.height, node.inner_height, border)
      )
      x, y = x + across - record.across.shift, y + down - record.down.shift
    end
    node = node.parent
  end
end

--- The nearest scroll view at or around a node.
---@param node? engine.ui.Node
---@return engine.ui.Node?
function scrolling.view_around(node)
  while node and not node:scroller() do
    node = node.parent
  end
  return node
end

return scrolling
