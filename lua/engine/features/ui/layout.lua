-- Gives each node its size, and its place in its parent: by its anchors, or in a row or column.
-- Widths are decided before heights, because the height of wrapped text depends on its width.

local scrolling = require("engine.features.ui.scrolling")

local layout = {}

local SHARES = { start = 0, center = 0.5, ["end"] = 1, stretch = 0.5, space_between = 0 }

---@param value number
---@return integer
local function round(value)
  return math.floor(value + 0.5)
end

--- The component that says how large a node would like to be, if it has no row or column.
---@param node engine.ui.Node
---@return engine.ui.Record?
local function measured_part(node)
  return node.control or node.text or node.image
end

---@param node engine.ui.Node
---@return number
local function margins_across(node)
  return (node.box.margins.x + node.box.margins.z) * node.scale
end

---@param node engine.ui.Node
---@return number
local function margins_down(node)
  return (node.box.margins.y + node.box.margins.w) * node.scale
end

local natural_width, natural_height, arrange

--- The width that a node asks for. Nil if it has none of its own.
---@param node engine.ui.Node
---@return number?
local function wanted_width(node)
  return node.box.size.x > 0 and round(node.box.size.x * node.scale) or natural_width(node)
end

---@param node engine.ui.Node
---@param width number
---@return number?
local function wanted_height(node, width)
  return node.box.size.y > 0 and round(node.box.size.y * node.scale) or natural_height(node, width)
end

--- That width, within `room` if the node has no set size and can make do with less.
---@param node engine.ui.Node
---@param room number
---@return number?
local function width_within(node, room)
  local width, part = wanted_width(node), measured_part(node)
  local yields = node.layout or part and (part == node.control or part.values.wrap)
  return width and yields and node.box.size.x <= 0 and math.min(width, math.max(room, 0)) or width
end

--- The width that a row or column needs for its children.
---@param node engine.ui.Node
---@return number
local function flow_width(node)
  local values, total, count = node.layout.values, 0, 0
  local is_row = values.direction == "row"
  for _, child in ipairs(node.children) do
    if not child.box.ignore_layout then
      local width = (wanted_width(child) or 0) + margins_across(child)
      total, count = is_row and total + width or math.max(total, width), count + 1
    end
  end
  local gaps = is_row and math.max(count - 1, 0) * values.spacing or 0
  return math.ceil(total + (gaps + values.padding.x + values.padding.z) * node.scale - 1e-6)
end

---@param node engine.ui.Node
---@return number?
function natural_width(node)
  if node.width_version ~= node.tree.version then
    local part = measured_part(node)
    if node.layout and not node:scroller() then
      node.natural_width = flow_width(node)
    else
      node.natural_width = part and part.type.natural_width(part, node) or false
    end
    node.width_version = node.tree.version
  end
  return node.natural_width or nil
end

--- Shares a row's or column's spare length among the children that grow, and lines them up.
---@param node engine.ui.Node
---@param room number? Nil to give each child only what it asks for.
---@param is_row boolean
---@return number length That they take up.
local function line_up(node, room, is_row)
  local values, used, shares, count = node.layout.values, 0, 0, 0
  local gap = values.spacing * node.scale
  for _, child in ipairs(node.children) do
    if not child.box.ignore_layout then
      local margins = is_row and margins_across(child) or margins_down(child)
      used, shares, count = used + child.length + margins, shares + child.box.grow, count + 1
    end
  end
  used = used + math.max(count - 1, 0) * gap

  local spare = room and room - used or 0
  local left_over = shares > 0 and 0 or math.max(spare, 0)
  local at = left_over * SHARES[values.justify]
  gap = gap + (values.justify == "space_between" and count > 1 and left_over / (count - 1) or 0)
  for _, child in ipairs(node.children) do
    if not child.box.ignore_layout then
      local margins = child.box.margins
      local length =
        math.max(0, child.length + (shares > 0 and spare * child.box.grow / shares or 0))
      at = at + (is_row and margins.x or margins.y) * node.scale
      child.along, child.length = round(at), round(at + length) - round(at)
      at = at + length + (is_row and margins.z or margins.w) * node.scale + gap
    end
  end
  return used
end

--- Gives the children of a row or column their widths, and their places across.
---@param node engine.ui.Node
---@param width number
local function flow_across(node, width)
  local values = node.layout.values
  local start = round(values.padding.x * node.scale)
  local room = width - start - round(values.padding.z * node.scale)
  if values.direction == "row" then
    for _, child in ipairs(node.children) do
      child.length = wanted_width(child) or 0
    end
    line_up(node, room, true)
  end

  for _, child in ipairs(node.children) do
    local own_room = math.max(0, round(room - margins_across(child)))
    if child.box.ignore_layout then
      child.width = 0
    elseif values.direction == "row" then
      child.left, child.width = start + child.along, child.length
    else
      local fills = values.align == "stretch" and child.box.size.x <= 0
      child.width = not fills and width_within(child, own_room) or own_room
      local before = child.box.margins.x * node.scale
        + (own_room - child.width) * SHARES[values.align]
      child.left = start + round(before)
    end
  end
end

--- Then their heights and their places down.
---@param node engine.ui.Node
---@param height number? Nil only to measure.
---@return number height That they need.
local function flow_down(node, height)
  local values, needed = node.layout.values, 0
  local start = round(values.padding.y * node.scale)
  local padding = start + round(values.padding.w * node.scale)
  for _, child in ipairs(node.children) do
    if not child.box.ignore_layout then
      child.length = wanted_height(child, child.width) or 0
      needed = math.max(needed, child.length + margins_down(child))
    end
  end
  if values.direction == "column" then
    needed = line_up(node, height and height - padding, false)
  end

  for _, child in ipairs(node.children) do
    if height and not child.box.ignore_layout and values.direction == "column" then
      child.top, child.height = start + child.along, child.length
    elseif height and not child.box.ignore_layout then
      local room = math.max(0, round(height - padding - margins_down(child)))
      local fills = values.align == "stretch" and child.box.size.y <= 0
      child.height = not fills and wanted_height(child, child.width) or room
      local before = child.box.margins.y * node.scale + (room - child.height) * SHARES[values.align]
      child.top = start + round(before)
    end
  end
  return math.ceil(needed + padding - 1e-6)
end

---@param node engine.ui.Node
---@param width number
---@return number?
function natural_height(node, width)
  if node.height_version ~= node.tree.version or node.height_for ~= width then
    local part = measured_part(node)
    if node.layout and not node:scroller() then
      flow_across(node, width)
      node.natural_height = flow_down(node)
    else
      node.natural_height = part and part.type.natural_height(part, node, width) or false
    end
    node.height_version, node.height_for = node.tree.version, width
  end
  return node.natural_height or nil
end

--- One axis of a node that is placed by its anchors.
---@param room number The parent's length.
---@param low number
---@param high number
---@param before number A margin, in pixels.
---@param after number
---@param pivot number
---@param offset number
---@param length number? Nil to fill the parent.
---@return integer start
---@return integer length
local function anchor(room, low, high, before, after, pivot, offset, length)
  if low == high and length then
    return round(room * low + offset - (length + before + after) * pivot + before), length
  elseif low == high then
    low, high = 0, 1
  end
  local start = round(room * low + before + offset)
  return start, math.max(0, round(room * high - after + offset) - start)
end

---@param node engine.ui.Node
---@param width number Of the space that it is in.
---@param height number
---@param unbounded? boolean It may be as wide as it likes.
local function place_by_anchors(node, width, height, unbounded)
  local box, scale = node.box, node.scale
  local low, high, margins = box.anchor_min, box.anchor_max, box.margins
  local left, top = margins.x * scale, margins.y * scale
  local right, bottom = margins.z * scale, margins.w * scale

  local room = unbounded and math.huge or round(width - left - right)
  local wanted = low.x == high.x and width_within(node, room) or nil
  node.left, node.width =
    anchor(width, low.x, high.x, left, right, box.pivot.x, box.position.x * scale, wanted)
  wanted = low.y == high.y and wanted_height(node, node.width) or nil
  node.top, node.height =
    anchor(height, low.y, high.y, top, bottom, box.pivot.y, box.position.y * scale, wanted)
end

--- Lays out all that is inside a node whose own size is known.
---@param node engine.ui.Node
function arrange(node)
  local scroller = node:scroller()
  local width, height = node.width, node.height
  if scroller then
    width, height = scrolling.viewport(scroller, node)
  end
  node.inner_width, node.inner_height = width, height
  local wide = scroller and scroller.across.enabled

  local flow_right, flow_bottom = width, height
  if node.layout then
    flow_right = wide and math.max(width, flow_width(node)) or width
    flow_across(node, flow_right)
    flow_bottom = scroller and scroller.down.enabled and math.max(height, flow_down(node)) or height
    flow_down(node, flow_bottom)
  end

  for _, child in ipairs(node.children) do
    if node.layout and not child.box.ignore_layout then
      child.left = child.left + round(child.box.position.x * node.scale)
      child.top = child.top + round(child.box.position.y * node.scale)
    else
      place_by_anchors(child, width, height, wide)
    end
    arrange(child)
  end
  if scroller then
    scrolling.measure(scroller, node, flow_right, flow_bottom)
  end
end

--- Lays out a canvas over a window.
---@param root engine.ui.Node
---@param width number
---@param height number
function layout.canvas(root, width, height)
  local scale = root.canvas.type.scale_for(root.theme, width, height)
  for index = root.index, root.last do
    root.tree.nodes[index].scale = scale
  end
  root.left, root.top, root.width, root.height = 0, 0, width, height
  arrange(root)
end

return layout
