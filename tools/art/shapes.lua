-- Builds meshes for gltf.lua out of turned and rounded shapes.

local engine = require("engine")
local quat, vec3 = engine.quat, engine.vec3

---@class art.Placing
---@field at? number[]
---@field turn? number[] Euler angles.
---@field size? number[]
---@field sides? integer 8 by default.
---@field smooth? boolean
---@field shift? fun(ring: integer, side: integer, point: engine.Vec3): engine.Vec3

---@class art.Shapes
---@field parts art.Part[] The mesh so far: one part for each material.
local Shapes = {}
Shapes.__index = Shapes

---@return art.Shapes
function Shapes.new()
  return setmetatable({ parts = {} }, Shapes)
end

---@param material art.Material
---@param smooth? boolean
---@return art.Part
function Shapes:part(material, smooth)
  for _, part in ipairs(self.parts) do
    if part.material == material and not part.normals == not smooth then
      return part
    end
  end
  local part = { material = material, positions = {}, indices = {}, normals = smooth and {} }
  table.insert(self.parts, part)
  return part
end

---@param list number[]
---@param ... number
local function append(list, ...)
  for _, number in ipairs({ ... }) do
    list[#list + 1] = number
  end
end

--- Joins rings of points, which run from the bottom up and counter-clockwise from above.
---@param material art.Material
---@param rings engine.Vec3[][]
---@param how art.Placing
function Shapes:skin(material, rings, how)
  local part, sides = self:part(material, how.smooth), #rings[1]
  local at, size = vec3(unpack(how.at or { 0, 0, 0 })), vec3(unpack(how.size or { 1, 1, 1 }))
  local turn = quat.euler(unpack(how.turn or { 0, 0, 0 }))
  local points, normals, first = {}, {}, #part.positions / 3
  for _, ring in ipairs(rings) do
    for _, point in ipairs(ring) do
      table.insert(points, at + turn * (point * size))
      table.insert(normals, vec3.zero)
    end
  end

  for index = 1, #points - sides do
    local beside = index % sides == 0 and index + 1 - sides or index + 1
    for _, face in ipairs({
      { index, beside, beside + sides },
      { index, beside + sides, index + sides },
    }) do
      local a, b, c = unpack(face)
      local normal = (points[b] - points[a]):cross(points[c] - points[a])
      if normal:length() > 1e-9 then
        append(part.indices, first + a, first + b, first + c)
      end
      for _, corner in ipairs(face) do
        normals[corner] = normals[corner] + normal
      end
    end
  end

  for _, point in ipairs(points) do
    append(part.positions, point:unpack())
    if part.normals then
      local normal = vec3.zero
      for other = 1, #points do -- A pole is many points in one place.
        normal = points[other]:distance(point) < 1e-6 and normal + normals[other] or normal
      end
      append(part.normals, normal:normalized():unpack())
    end
  end
end

--- Turns an outline about Y.
---@param material art.Material
---@param outline number[][] A radius and a height for each ring, from the bottom up.
---@param how? art.Placing
function Shapes:lathe(material, outline, how)
  how = how or {}
  local rings, sides = {}, how.sides or 8
  for ring, place in ipairs(outline) do
    rings[ring] = {}
    for side = 1, sides do
      local angle = 2 * math.pi * side / sides
      local point = vec3(place[1] * math.sin(angle), place[2], place[1] * math.cos(angle))
      rings[ring][side] = how.shift and how.shift(ring, side, point) or point
    end
  end
  self:skin(material, rings, how)
end

--- A ball of radius 1.
---@param material art.Material
---@param how art.Placing
function Shapes:ball(material, how)
  local outline, bands = {}, math.ceil((how.sides or 8) * 0.6)
  for band = 0, bands do
    local angle = math.pi * band / bands
    outline[band + 1] = { band % bands == 0 and 0 or math.sin(angle), -math.cos(angle) }
  end
  self:lathe(material, outline, how)
end

--- A box with bevelled edges.
---@param material art.Material
---@param size number[]
---@param bevel number
---@param how art.Placing
function Shapes:box(material, size, bevel, how)
  local half = vec3(unpack(size)) / 2
  local levels = {
    { math.huge, -half.y },
    { bevel, -half.y },
    { 0, bevel - half.y },
    { 0, half.y - bevel },
    { bevel, half.y },
    { math.huge, half.y },
  }
  local rings = {}
  for ring, level in ipairs(levels) do
    local x, y, z = math.max(half.x - level[1], 0), level[2], math.max(half.z - level[1], 0)
    local near_x, near_z = math.max(x - bevel, 0), math.max(z - bevel, 0)
    rings[ring] = {
      vec3(near_x, y, z),
      vec3(x, y, near_z),
      vec3(x, y, -near_z),
      vec3(near_x, y, -z),
      vec3(-near_x, y, -z),
      vec3(-x, y, -near_z),
      vec3(-x, y, near_z),
      vec3(-near_x, y, z),
    }
  end
  self:skin(material, rings, how)
end

return Shapes
