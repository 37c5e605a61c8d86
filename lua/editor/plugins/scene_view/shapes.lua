-- Geometry for the scene view: world points as flat outlines, and rays against lines and planes.

local shapes = {}

local CIRCLE_SEGMENTS = 48
local PARALLEL = 1e-4

--- World points as x, y, x, y in the view; nil if any is behind it.
---@param view engine.View
---@param points engine.Vec3[]
---@return number[]?
function shapes.project(view, points)
  local flat = {}
  for index, point in ipairs(points) do
    local x, y, depth = view:project(point)
    if depth < view.near then
      return nil
    end
    flat[2 * index - 1], flat[2 * index] = x, y
  end
  return flat
end

--- Paints a world line, cut where it leaves the view's near side.
---@param painter editor.ui.Painter
---@param view engine.View
---@param from engine.Vec3
---@param to engine.Vec3
---@param color any
---@param thickness number
function shapes.paint_line(painter, view, from, to, color, thickness)
  local x1, y1, depth1 = view:project(from)
  local x2, y2, depth2 = view:project(to)
  if depth1 < view.near and depth2 < view.near then
    return
  elseif depth1 < view.near then
    x1, y1 = view:project(from:lerp(to, (view.near - depth1) / (depth2 - depth1)))
  elseif depth2 < view.near then
    x2, y2 = view:project(from:lerp(to, (view.near - depth1) / (depth2 - depth1)))
  end
  painter:line(x1, y1, x2, y2, color, thickness)
end

--- What gizmos and tools draw with.
---@param painter editor.ui.Painter
---@param view engine.View
---@param color editor.ui.Color For lines that are given none.
---@return editor.DrawLine
function shapes.pen(painter, view, color)
  return function(from, to, own)
    shapes.paint_line(painter, view, from, to, own or color, 1.5)
  end
end

--- A closed ring of points: `u` and `v` are two radii at right angles.
---@param center engine.Vec3
---@param u engine.Vec3
---@param v engine.Vec3
---@return engine.Vec3[]
function shapes.circle(center, u, v)
  local points = {}
  for index = 0, CIRCLE_SEGMENTS do
    local angle = 2 * math.pi * index / CIRCLE_SEGMENTS
    points[index + 1] = center + u * math.cos(angle) + v * math.sin(angle)
  end
  return points
end

--- How far a point is from a flat line through several points.
---@param flat number[]
---@param x number
---@param y number
---@return number
function shapes.distance_to_line(flat, x, y)
  local least = math.huge
  for index = 1, #flat - 3, 2 do
    local px, py = x - flat[index], y - flat[index + 1]
    local dx, dy = flat[index + 2] - flat[index], flat[index + 3] - flat[index + 1]
    local t = math.max(0, math.min((px * dx + py * dy) / (dx * dx + dy * dy + PARALLEL), 1))
    least = math.min(least, math.sqrt((px - t * dx) ^ 2 + (py - t * dy) ^ 2))
  end
  return least
end

--- Where a flat matrix (xx, xy, yx, yy, dx, dy) takes a point.
---@param matrix number[]
---@param x number
---@param y number
---@return number x
---@return number y
function shapes.transform(matrix, x, y)
  return matrix[1] * x + matrix[3] * y + matrix[5], matrix[2] * x + matrix[4] * y + matrix[6]
end

--- The corners of a rectangle of the game's UI, as it shows.
---@param laid editor.LaidOut
---@return number[] flat
function shapes.outline(laid)
  local x, y, width, height = unpack(laid.box)
  local flat = { x, y, x + width, y, x + width, y + height, x, y + height }
  for index = 1, #flat, 2 do
    flat[index], flat[index + 1] = shapes.transform(laid.matrix, flat[index], flat[index + 1])
  end
  return flat
end

--- Whether a parallelogram and an upright rectangle touch: no edge of either lies between them.
---@param flat number[]
---@param area editor.ui.Rect
---@return boolean
function shapes.meets(flat, area)
  local sides =
    { { flat[3] - flat[1], flat[4] - flat[2] }, { flat[7] - flat[1], flat[8] - flat[2] } }
  local x = (flat[1] + flat[5] - area.width) / 2 - area.x
  local y = (flat[2] + flat[6] - area.height) / 2 - area.y
  for _, edge in ipairs({ { 1, 0 }, { 0, 1 }, unpack(sides) }) do
    local u, v = -edge[2], edge[1]
    local reach = math.abs(u * area.width) + math.abs(v * area.height)
    for _, side in ipairs(sides) do
      reach = reach + math.abs(u * side[1] + v * side[2])
    end
    if math.abs(u * x + v * y) > reach / 2 then
      return false
    end
  end
  return true
end

--- Whether a point is within a flat convex polygon.
---@param flat number[]
---@param x number
---@param y number
---@return boolean
function shapes.contains(flat, x, y)
  local sides = 0
  for index = 1, #flat, 2 do
    local after = (index + 1) % #flat + 1
    local dx, dy = flat[after] - flat[index], flat[after + 1] - flat[index + 1]
    sides = sides + (dx * (y - flat[index + 1]) > dy * (x - flat[index]) and 1 or -1)
  end
  return math.abs(sides) == #flat / 2
end

--- Where the ray through a place in the view meets a plane, if it does.
---@param view engine.View
---@param at { x: number, y: number }
---@param point engine.Vec3
---@param normal engine.Vec3
---@return engine.Vec3?
function shapes.on_plane(view, at, point, normal)
  local origin, direction = view:ray(at.x, at.y)
  local slope = direction:dot(normal)
  local distance = math.abs(slope) > PARALLEL and (point - origin):dot(normal) / slope or -1
  return distance > 0 and distance < view.far and origin + direction * distance or nil
end

--- How many metres along a line that ray comes nearest to it.
---@param view engine.View
---@param at { x: number, y: number }
---@param point engine.Vec3
---@param axis engine.Vec3 Of length 1.
---@return number?
function shapes.along_line(view, at, point, axis)
  local sight = select(2, view:ray(view:project(point)))
  local facing = (sight - axis * sight:dot(axis)):normalized()
  local met = shapes.on_plane(view, at, point, facing)
  return met and (met - point):dot(axis)
end

return shapes
