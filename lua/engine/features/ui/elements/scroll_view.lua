-- UIScrollView: a window onto children that take more room than it has.

local Tree = require("engine.features.ui.tree")
local base = require("engine.core.schema.base")
local canvas = require("engine.native.canvas")
local element = require("engine.features.ui.element")
local field = require("engine.core.schema.field")
local look = require("engine.features.ui.look")
local scrolling = require("engine.features.ui.scrolling")
local vec2 = require("engine.core.math.vec2")

-- In ems.
local WIDTH, HEIGHT, SHORTEST_THUMB, KEY_STEP = 16, 12, 1.5, 3

local BACK_SHADE, BACK_OPACITY = -0.45, 0.8
local STEERING = { left = -1, up = -1, right = 1, down = 1 }

--- A bar's thumb, along a view of some length.
---@param axis engine.ui.ScrollAxis
---@param node engine.ui.Node
---@param view number
---@return number start
---@return number length
local function thumb_of(axis, node, view)
  local length = math.max(view * view / (view + axis.range), look.em(node, SHORTEST_THUMB))
  length = math.min(length, view)
  return (view - length) * (axis.shift - axis.first) / axis.range, length
end

---@param record engine.ui.ScrollRecord
---@param node engine.ui.Node
local function draw(record, node)
  local theme, opacity, x, y = node.theme, look.opacity(node), node.x, node.y
  if not node.image then
    local back = look.pack(theme.control_color, opacity * BACK_OPACITY, BACK_SHADE)
    canvas.rect(x, y, node.width, node.height, back, theme.corner_radius * node.scale, 0)
  end

  local bar, dragged = look.em(node, scrolling.BAR), node.tree.pressed == record and record.grip
  local rim, rgba =
    math.floor(bar / 4), look.pack(theme.text_color, opacity * (dragged and 0.7 or 0.35))
  if record.down.range > 0 then
    local start, length = thumb_of(record.down, node, node.inner_height)
    local left, top = x + node.inner_width + rim, y + start + rim
    canvas.rect(left, top, bar - 2 * rim, length - 2 * rim, rgba, bar, 0)
  end
  if record.across.range > 0 then
    local start, length = thumb_of(record.across, node, node.inner_width)
    local left, top = x + start + rim, y + node.inner_height + rim
    canvas.rect(left, top, length - 2 * rim, bar - 2 * rim, rgba, bar, 0)
  end
end

--- The axis that is being dragged, the view's length along it, and the mouse's place along that.
---@param record engine.ui.ScrollRecord
---@param node engine.ui.Node
---@param x number
---@param y number
---@return engine.ui.ScrollAxis axis
---@return number view
---@return number along
local function dragged_bar(record, node, x, y)
  if record.drags_down then
    return record.down, node.inner_height, y - node.y
  end
  return record.across, node.inner_width, x - node.x
end

---@param record engine.ui.ScrollRecord
---@param node engine.ui.Node
---@param x number
---@param y number
local function drag(record, node, x, y)
  local axis, view, along = dragged_bar(record, node, x, y)
  if record.grip and axis.range > 0 then
    local _, length = thumb_of(axis, node, view)
    scrolling.to(axis, node, (along - record.grip) / math.max(1, view - length) * axis.range)
  end
end

--- A press beside the thumb brings its middle there.
---@param record engine.ui.ScrollRecord
---@param node engine.ui.Node
---@param x number
---@param y number
local function press(record, node, x, y)
  record.drags_down, record.grip = x >= node.x + node.inner_width, nil
  local axis, view, along = dragged_bar(record, node, x, y)
  if axis.range > 0 and (record.drags_down or y >= node.y + node.inner_height) then
    local start, length = thumb_of(axis, node, view)
    record.grip = along >= start and along < start + length and along - start or length / 2
    drag(record, node, x, y)
  end
end

---@param record engine.ui.ScrollRecord
---@return engine.Vec2
local function get_offset(record)
  Tree.current(record.scene)
  return vec2(record.across.offset, record.down.offset)
end

---@param record engine.ui.ScrollRecord
---@param offset any
local function set_offset(record, offset)
  if not vec2.is(offset) or offset ~= offset then
    error("UIScrollView.offset " .. select(2, base.refuse("a vec2", offset)), 0)
  end
  record.across.offset, record.down.offset = offset.x, offset.y
  element.invalidate(record)
end

element.define_control({
  name = "UIScrollView",
  icon = "swap_vert",
  slot = "control",
  scrolls = true,
  fields = { direction = field.enum("vertical", { "vertical", "horizontal", "both" }) },
  properties = { offset = { get = get_offset, set = set_offset } },
  draw = draw,
  press = press,
  drag = drag,

  ---@param record engine.ui.ScrollRecord
  attach = function(record)
    record.across, record.down = scrolling.axis(), scrolling.axis()
  end,

  natural_width = function(_, node)
    return look.em(node, WIDTH)
  end,

  natural_height = function(_, node)
    return look.em(node, HEIGHT)
  end,

  -- With controls inside, it scrolls by following the focus among them.
  ---@param record engine.ui.ScrollRecord
  ---@param node engine.ui.Node
  ---@return any
  can_focus = function(record, node)
    for index = node.index + 1, node.last do
      if node.tree:usable(node.tree.nodes[index].control) then
        return false
      end
    end
    return record.across.range + record.down.range > 0
  end,

  ---@param record engine.ui.ScrollRecord
  ---@param node engine.ui.Node
  ---@param direction engine.ui.Direction
  ---@return any
  steer = function(record, node, direction)
    local axis = (direction == "up" or direction == "down") and record.down or record.across
    return scrolling.by(axis, node, STEERING[direction] * look.em(node, KEY_STEP))
  end,
})
