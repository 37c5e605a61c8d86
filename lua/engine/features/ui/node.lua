-- An object under a canvas: its UI components, and where they are in the window.

--- Lengths are in pixels. `x` and `y` are in the window's space until something above is rotated
--- or scaled; `to_window` then applies that.
---@class engine.ui.Node
---@field tree engine.ui.Tree
---@field object engine.Object
---@field parent? engine.ui.Node
---@field root engine.ui.Node Its canvas's node.
---@field children engine.ui.Node[]
---@field index integer In the tree's nodes.
---@field last integer The index of its last descendant, or its own.
---@field canvas? engine.ui.Record
---@field rect? engine.ui.Record
---@field layout? engine.ui.Record
---@field image? engine.ui.Record
---@field text? engine.ui.Record
---@field control? engine.ui.Record
---@field box table<string, any> Its RectTransform's values, or the defaults.
---@field theme table<string, any> Its canvas's values.
---@field scale number Pixels in a canvas unit.
---@field left number From its parent's corner, before scrolling.
---@field top number
---@field width number
---@field height number
---@field x number
---@field y number
---@field opacity number
---@field light number How much the mouse lightens it.
---@field moved boolean Whether its matrix is other than the identity.
---@field xx number With the next five, its matrix.
---@field xy number
---@field yx number
---@field yy number
---@field dx number
---@field dy number
---@field clip_left number With the next three, the part of the window that it may draw in.
---@field clip_top number
---@field clip_right number
---@field clip_bottom number
---@field inner_width number The room for its children.
---@field inner_height number
---@field along number Where it starts in its parent's row or column.
---@field length number How far it goes there.
---@field natural_width number|false As of the tree's version `width_version`.
---@field width_version? integer
---@field natural_height number|false As of `height_version`, at a width of `height_for`.
---@field height_version? integer
---@field height_for? number
local Node = {}
Node.__index = Node

---@param node table
---@return engine.ui.Node
function Node.new(node)
  return setmetatable(node, Node)
end

--- Its component that a scroll view's rules apply to, if it is one.
---@return engine.ui.ScrollRecord?
function Node:scroller()
  return self.control and self.control.type.scrolls and self.control --[[@as any]] or nil
end

---@param x number
---@param y number
---@return number x
---@return number y
function Node:to_window(x, y)
  return self.xx * x + self.yx * y + self.dx, self.xy * x + self.yy * y + self.dy
end

--- Not a number while the node is scaled to nothing, so that no point is then inside it.
---@param x number
---@param y number
---@return number x
---@return number y
function Node:from_window(x, y)
  local determinant = self.xx * self.yy - self.yx * self.xy
  x, y = x - self.dx, y - self.dy
  return (self.yy * x - self.yx * y) / determinant, (self.xx * y - self.xy * x) / determinant
end

--- The upright box in the window around a rectangle in its space.
---@param x number
---@param y number
---@param width number
---@param height number
---@return number left
---@return number top
---@return number right
---@return number bottom
function Node:around(x, y, width, height)
  local reach_x = (math.abs(self.xx) * width + math.abs(self.yx) * height) / 2
  local reach_y = (math.abs(self.xy) * width + math.abs(self.yy) * height) / 2
  x, y = self:to_window(x + width / 2, y + height / 2)
  return x - reach_x, y - reach_y, x + reach_x, y + reach_y
end

--- That box in whole pixels, cut to what the node may show.
---@param x number
---@param y number
---@param width number
---@param height number
---@return integer left
---@return integer top
---@return integer right
---@return integer bottom
function Node:visible_part(x, y, width, height)
  local left, top, right, bottom = self:around(x, y, width, height)
  left = math.min(math.max(math.floor(left), self.clip_left), self.clip_right)
  top = math.min(math.max(math.floor(top), self.clip_top), self.clip_bottom)
  right = math.max(left, math.min(math.ceil(right), self.clip_right))
  bottom = math.max(top, math.min(math.ceil(bottom), self.clip_bottom))
  return left, top, right, bottom
end

--- Whether anything between two heights in its space might show.
---@param y number
---@param height number
---@return boolean
function Node:shows(y, height)
  return self.moved or (y + height > self.clip_top and y < self.clip_bottom)
end

--- Whether a point of the window is on a part of it that shows.
---@param x number
---@param y number
---@return boolean
function Node:covers(x, y)
  if x < self.clip_left or x >= self.clip_right or y < self.clip_top or y >= self.clip_bottom then
    return false
  end
  x, y = self:from_window(x, y)
  return self.opacity > 0
    and (x >= self.x and x < self.x + self.width)
    and (y >= self.y and y < self.y + self.height)
end

---@private
---@param parent engine.ui.Node
function Node:inherit_matrix(parent)
  local box = self.box
  self.xx, self.xy, self.yx, self.yy = parent.xx, parent.xy, parent.yx, parent.yy
  self.dx, self.dy, self.moved = parent.dx, parent.dy, parent.moved
  if box.rotation == 0 and box.scale.x == 1 and box.scale.y == 1 then
    return
  end

  local cosine, sine = math.cos(box.rotation), math.sin(box.rotation)
  self.xx = (parent.xx * cosine + parent.yx * sine) * box.scale.x
  self.xy = (parent.xy * cosine + parent.yy * sine) * box.scale.x
  self.yx = (parent.yx * cosine - parent.xx * sine) * box.scale.y
  self.yy = (parent.yy * cosine - parent.xy * sine) * box.scale.y

  local x, y = self.x + self.width * box.pivot.x, self.y + self.height * box.pivot.y
  local fixed_x, fixed_y = parent:to_window(x, y)
  self.dx, self.dy = fixed_x - self.xx * x - self.yx * y, fixed_y - self.xy * x - self.yy * y
  self.moved = true
end

--- Takes its place in the window from its parent's, which must have been settled.
function Node:settle()
  local parent = self.parent
  if not parent then
    self.x, self.y, self.opacity, self.moved = 0, 0, self.box.opacity, false
    self.xx, self.xy, self.yx, self.yy, self.dx, self.dy = 1, 0, 0, 1, 0, 0
    self.clip_left, self.clip_top, self.clip_right, self.clip_bottom = 0, 0, self.width, self.height
    return
  end

  local scroller = parent:scroller()
  self.x = parent.x + self.left - (scroller and scroller.across.shift or 0)
  self.y = parent.y + self.top - (scroller and scroller.down.shift or 0)
  self.opacity = parent.opacity * self.box.opacity
  self:inherit_matrix(parent)

  if scroller or parent.box.clip then
    self.clip_left, self.clip_top, self.clip_right, self.clip_bottom =
      parent:visible_part(parent.x, parent.y, parent.inner_width, parent.inner_height)
  else
    self.clip_left, self.clip_top = parent.clip_left, parent.clip_top
    self.clip_right, self.clip_bottom = parent.clip_right, parent.clip_bottom
  end
end

return Node
