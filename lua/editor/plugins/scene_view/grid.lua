-- The ground grid, whose squares follow the zoom and which fades with distance.

local engine = require("engine")

local color, vec3 = engine.color, engine.vec3

local REACH = 40
--- Lines are cut into pieces, as only their ends have colours.
local PIECE = 8
local MINOR, MAJOR = color(0.2, 0.22, 0.28, 0.22), color(0.2, 0.22, 0.28, 0.5)
local X_AXIS, Z_AXIS = color(0.9, 0.25, 0.28, 0.9), color(0.2, 0.42, 0.95, 0.9)

---@param base engine.Color
---@param along integer
---@param across integer
---@return engine.Color
local function faded(base, along, across)
  local strength = math.max(1 - math.sqrt(along * along + across * across) / REACH, 0)
  return color(base.r, base.g, base.b, base.a * strength)
end

---@param number integer Of the line, counted from the origin.
---@param axis engine.Color
---@return engine.Color
local function color_of(number, axis)
  return number == 0 and axis or number % 10 == 0 and MAJOR or MINOR
end

---@param lines engine.Lines
---@param camera editor.SceneCamera
return function(lines, camera)
  local height = math.max(camera.distance, math.abs(camera.pivot.y + camera:back().y))
  local cell = 10 ^ math.floor(math.log10(height / 3))
  local x, z = math.floor(camera.pivot.x / cell + 0.5), math.floor(camera.pivot.z / cell + 0.5)

  for across = -REACH, REACH do
    local along_x, along_z = color_of(z + across, X_AXIS), color_of(x + across, Z_AXIS)
    for from = -REACH, REACH - PIECE, PIECE do
      local to = from + PIECE
      lines:add(
        vec3(x + from, 0, z + across) * cell,
        vec3(x + to, 0, z + across) * cell,
        faded(along_x, from, across),
        faded(along_x, to, across)
      )
      lines:add(
        vec3(x + across, 0, z + from) * cell,
        vec3(x + across, 0, z + to) * cell,
        faded(along_z, from, across),
        faded(along_z, to, across)
      )
    end
  end
end
