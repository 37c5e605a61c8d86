-- The line that a path's points make. The editor and the game both use it.

local curve = {}

local SMOOTH_STEPS = 12

--- A Catmull-Rom spline, which goes from `b` to `c` as `t` goes from 0 to 1.
---@param a engine.Vec3
---@param b engine.Vec3
---@param c engine.Vec3
---@param d engine.Vec3
---@param t number
---@return engine.Vec3
local function spline(a, b, c, d, t)
  return b + ((c - a) + ((a * 2 - b * 5 + c * 4 - d) + (d - a + (b - c) * 3) * t) * t) * (t / 2)
end

--- The path as straight pieces in its object's space, and how many metres along each corner is.
---@param path engine.Component A WaypointPath.
---@return engine.Vec3[] corners
---@return number[] distances
function curve.of(path)
  local points, closed, transform = { unpack(path.points) }, path.closed, path.object.transform
  local count, steps = #points, path.smooth and SMOOTH_STEPS or 1

  ---@param index integer
  ---@return engine.Vec3
  local function at(index)
    return points[closed and (index - 1) % count + 1 or math.max(1, math.min(index, count))]
  end

  local corners, distances = { points[1] }, { 0 }
  for index = 1, closed and count or count - 1 do
    for step = 1, steps do
      local corner = spline(at(index - 1), at(index), at(index + 1), at(index + 2), step / steps)
      local length = transform:vector_to_world(corner - corners[#corners]):length()
      corners[#corners + 1], distances[#distances + 1] = corner, distances[#distances] + length
    end
  end
  return corners, distances
end

--- The point at a distance along, and the way that the path goes there. It needs two corners.
---@param corners engine.Vec3[]
---@param distances number[]
---@param distance number
---@return engine.Vec3 point
---@return engine.Vec3 direction
function curve.sample(corners, distances, distance)
  local low, high = 1, #corners
  while high - low > 1 do
    local middle = math.floor((low + high) / 2)
    if distances[middle] <= distance then
      low = middle
    else
      high = middle
    end
  end
  local length = distances[high] - distances[low]
  local part = length > 0 and (distance - distances[low]) / length or 0
  return corners[low]:lerp(corners[high], part), corners[high] - corners[low]
end

return curve
