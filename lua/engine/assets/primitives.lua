-- The geometry of the built-in meshes: centred on the origin and one metre across.

local SEGMENTS = 32
--- A cylinder costs little, and is often made wide, as a floor or a wheel.
local CYLINDER_SEGMENTS = 96
local RINGS = 16
local RADIUS = 0.5

---@return engine.Geometry
local function empty()
  return { positions = {}, normals = {}, uvs = {}, indices = {} }
end

---@param list number[]
---@param ... number
local function append(list, ...)
  for index = 1, select("#", ...) do
    list[#list + 1] = select(index, ...)
  end
end

--- Adds a unit square that faces `normal`, `distance` along it, with a whole upright texture.
---@param geometry engine.Geometry
---@param normal number[]
---@param up number[]
---@param distance number
---@return engine.Geometry
local function add_square(geometry, normal, up, distance)
  local right = {
    up[2] * normal[3] - up[3] * normal[2],
    up[3] * normal[1] - up[1] * normal[3],
    up[1] * normal[2] - up[2] * normal[1],
  }
  local last = #geometry.positions / 3
  for _, uv in ipairs({ { 0, 0 }, { 0, 1 }, { 1, 1 }, { 1, 0 } }) do
    for axis = 1, 3 do
      local across = right[axis] * (uv[1] - 0.5) + up[axis] * (0.5 - uv[2])
      append(geometry.positions, normal[axis] * distance + across)
    end
    append(geometry.normals, unpack(normal))
    append(geometry.uvs, unpack(uv))
  end
  append(geometry.indices, last + 1, last + 2, last + 3, last + 1, last + 3, last + 4)
  return geometry
end

--- A circle around the Y axis.
---@class engine.PrimitiveRing
---@field radius number
---@field y number
---@field outward number The normal's part away from the axis.
---@field upward number
---@field v? number Without it, the texture lies flat across the ring.

--- Adds the surface that joins rings, listed from the top down.
---@param geometry engine.Geometry
---@param rings engine.PrimitiveRing[]
---@param segments integer
---@return engine.Geometry
local function add_rings(geometry, rings, segments)
  for row, ring in ipairs(rings) do
    for segment = 0, segments do
      local angle = 2 * math.pi * (segment % segments) / segments
      local x, z = -math.sin(angle), -math.cos(angle)
      if ring.radius == 0 and not ring.v then
        x, z = 0, 0 -- A cap's middle vertices are then equal, so that it can be simplified.
      end
      append(geometry.positions, x * ring.radius, ring.y, z * ring.radius)
      append(geometry.normals, x * ring.outward, ring.upward, z * ring.outward)
      if ring.v then
        append(geometry.uvs, segment / segments, ring.v)
      else
        append(geometry.uvs, 0.5 + x * ring.radius, 0.5 + z * ring.radius * ring.upward)
      end

      local here = #geometry.positions / 3
      local above = here - segments - 1
      if row > 1 and segment > 0 then
        if ring.radius > 0 then
          append(geometry.indices, above - 1, here - 1, here)
        end
        if rings[row - 1].radius > 0 then
          append(geometry.indices, above - 1, here, above)
        end
      end
    end
  end
  return geometry
end

--- Closes the top (`side` 1) or the bottom (-1).
---@param geometry engine.Geometry
---@param side integer
---@param segments integer
---@return engine.Geometry
local function add_cap(geometry, side, segments)
  local center = { radius = 0, y = side / 2, outward = 0, upward = side }
  local edge = { radius = RADIUS, y = side / 2, outward = 0, upward = side }
  return add_rings(geometry, side > 0 and { center, edge } or { edge, center }, segments)
end

--- A sphere whose halves are `gap` apart.
---@param gap number
---@return engine.Geometry
local function rounded(gap)
  local rings = {}
  local length = math.pi * RADIUS + gap

  ---@param step integer
  ---@param lower boolean
  local function add(step, lower)
    local angle = math.pi * step / RINGS
    local outward, upward = step < RINGS and math.sin(angle) or 0, math.cos(angle)
    rings[#rings + 1] = {
      radius = RADIUS * outward,
      y = RADIUS * upward + (lower and -gap or gap) / 2,
      outward = outward,
      upward = upward,
      v = (angle * RADIUS + (lower and gap or 0)) / length,
    }
  end

  for step = 0, RINGS do
    add(step, step > RINGS / 2)
    if step == RINGS / 2 and gap > 0 then
      add(step, true)
    end
  end
  return add_rings(empty(), rings, SEGMENTS)
end

---@type table<string, fun(): engine.Geometry>
local primitives = {}

function primitives.cube()
  local geometry = empty()
  for side = -1, 1, 2 do
    add_square(geometry, { side, 0, 0 }, { 0, 1, 0 }, 0.5)
    add_square(geometry, { 0, side, 0 }, { 0, 0, -side }, 0.5)
    add_square(geometry, { 0, 0, side }, { 0, 1, 0 }, 0.5)
  end
  return geometry
end

function primitives.plane()
  return add_square(empty(), { 0, 1, 0 }, { 0, 0, -1 }, 0)
end

function primitives.quad()
  return add_square(empty(), { 0, 0, 1 }, { 0, 1, 0 }, 0)
end

function primitives.sphere()
  return rounded(0)
end

function primitives.capsule()
  return rounded(1)
end

function primitives.cylinder()
  local geometry = add_rings(empty(), {
    { radius = RADIUS, y = 0.5, outward = 1, upward = 0, v = 0 },
    { radius = RADIUS, y = -0.5, outward = 1, upward = 0, v = 1 },
  }, CYLINDER_SEGMENTS)
  return add_cap(add_cap(geometry, 1, CYLINDER_SEGMENTS), -1, CYLINDER_SEGMENTS)
end

function primitives.cone()
  -- The tip has no one normal, so rings crowd towards it to keep the shading smooth.
  local slant = math.sqrt(1 + RADIUS * RADIUS)
  local rings = {}
  for index, v in ipairs({ 0, 1 / 16, 1 / 4, 1 / 2, 1 }) do
    rings[index] =
      { radius = RADIUS * v, y = 0.5 - v, outward = 1 / slant, upward = RADIUS / slant, v = v }
  end
  return add_cap(add_rings(empty(), rings, SEGMENTS), -1, SEGMENTS)
end

return primitives
