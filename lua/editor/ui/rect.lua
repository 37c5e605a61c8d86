-- Rectangles as plain tables that are never changed once made.

---@class editor.ui.Rect
---@field x number
---@field y number
---@field width number
---@field height number

local rect = {}

---@param x number
---@param y number
---@param width number
---@param height number
---@return editor.ui.Rect
function rect.new(x, y, width, height)
  return { x = x, y = y, width = math.max(width, 0), height = math.max(height, 0) }
end

---@param area editor.ui.Rect
---@param point { x: number, y: number }
---@return boolean
function rect.contains(area, point)
  local x, y = point.x - area.x, point.y - area.y
  return x >= 0 and y >= 0 and x < area.width and y < area.height
end

---@param a editor.ui.Rect
---@param b editor.ui.Rect
---@return boolean
function rect.overlaps(a, b)
  return a.x < b.x + b.width
    and b.x < a.x + a.width
    and a.y < b.y + b.height
    and b.y < a.y + a.height
end

---@param a editor.ui.Rect
---@param b editor.ui.Rect
---@return editor.ui.Rect
function rect.intersection(a, b)
  local x, y = math.max(a.x, b.x), math.max(a.y, b.y)
  local right = math.min(a.x + a.width, b.x + b.width)
  return rect.new(x, y, right - x, math.min(a.y + a.height, b.y + b.height) - y)
end

---@param a editor.ui.Rect
---@param b editor.ui.Rect
---@return editor.ui.Rect
function rect.union(a, b)
  local x, y = math.min(a.x, b.x), math.min(a.y, b.y)
  local right = math.max(a.x + a.width, b.x + b.width)
  return rect.new(x, y, right - x, math.max(a.y + a.height, b.y + b.height) - y)
end

--- Moves the sides inwards by `x`, and the top and bottom by `y` (default: `x`).
---@param area editor.ui.Rect
---@param x number
---@param y? number
---@return editor.ui.Rect
function rect.inset(area, x, y)
  y = y or x
  return rect.new(area.x + x, area.y + y, area.width - 2 * x, area.height - 2 * y)
end

--- Cuts a strip off the left (or, if `width` is negative, the right).
---@param area editor.ui.Rect
---@param width number
---@return editor.ui.Rect strip
---@return editor.ui.Rect rest
function rect.cut(area, width)
  local size = math.min(math.abs(width), area.width)
  local left = area.width - size
  return rect.new(width < 0 and area.x + left or area.x, area.y, size, area.height),
    rect.new(width < 0 and area.x or area.x + size, area.y, left, area.height)
end

return rect
