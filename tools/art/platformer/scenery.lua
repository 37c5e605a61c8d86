-- Islands and trees for each of the three seasons, and a cloud.

local Shapes = require("tools.art.shapes")
local engine = require("engine")
local vec3 = engine.vec3

local SEASONS = {
  spring = {
    turf = { 0.45, 0.78, 0.3 },
    soil = { 0.72, 0.5, 0.33 },
    rock = { 0.56, 0.47, 0.5 },
    leaves = { 0.24, 0.62, 0.3 },
    petals = { 1, 0.93, 0.95 },
  },
  autumn = {
    turf = { 0.78, 0.7, 0.3 },
    soil = { 0.66, 0.38, 0.3 },
    rock = { 0.5, 0.34, 0.42 },
    leaves = { 0.88, 0.3, 0.18 },
    petals = { 0.62, 0.36, 0.8 },
  },
  winter = {
    turf = { 0.88, 0.93, 1 },
    soil = { 0.45, 0.6, 0.8 },
    rock = { 0.33, 0.38, 0.58 },
    leaves = { 0.16, 0.48, 0.5 },
    petals = { 0.5, 0.9, 1 },
  },
}
local RADII = { small = 1.6, medium = 3, large = 5.5 }
local BARK = { name = "Bark", color = { 0.45, 0.29, 0.2 } }

--- Tufts, flowers and pebbles, which nothing collides with.
---@param paint table<string, art.Material>
---@param radius number
---@param random engine.Random
---@return art.Part[]
local function plants(paint, radius, random)
  local shapes = Shapes.new()
  for index = 1, math.floor(radius * 4.5) do
    local angle, reach = index * 2.4, (radius - 0.35) * math.sqrt(random:number(0.25, 1))
    local x, z = reach * math.sin(angle), reach * math.cos(angle)
    if index % 5 == 0 then
      shapes:ball(paint.rock, { at = { x, 0.02, z }, size = { 0.2, 0.12, 0.15 }, sides = 5 })
    elseif index % 2 == 0 then
      shapes:lathe(paint.leaves, { { 0.02, 0 }, { 0.015, 0.25 } }, { at = { x, 0, z }, sides = 3 })
      local bloom = { at = { x, 0.24, z }, turn = { 0.3, angle, 0 }, sides = 5 }
      shapes:lathe(paint.petals, { { 0, -0.04 }, { 0.11, 0.04 }, { 0, 0.07 } }, bloom)
    else
      for blade = 1, 3 do
        local how = { at = { x, -0.02, z }, turn = { 0.4, angle + blade * 2.1, 0 }, sides = 3 }
        shapes:lathe(paint.leaves, { { 0.06, 0 }, { 0, random:number(0.22, 0.38) } }, how)
      end
    end
  end
  return shapes.parts
end

--- Its top is flat, at a height of 0.
---@param paint table<string, art.Material>
---@param radius number
---@return art.Model
local function island(paint, radius)
  local random, shapes = engine.random(radius * 10), Shapes.new()
  local sides, depth = 2 * math.floor(4 + radius * 1.3), 1.2 + radius * 0.9

  local turf = { { radius - 0.3, -0.4 }, { radius + 0.1, -0.4 }, { radius + 0.12, -0.12 } }
  turf[4], turf[5] = { radius, 0 }, { 0, 0 }
  shapes:lathe(paint.turf, turf, {
    sides = sides * 2,
    shift = function(ring, side, point)
      return ring == 2 and side % 2 == 0 and point - vec3(0, random:number(0.1, 0.3), 0) or point
    end,
  })

  local crags = {
    sides = sides,
    shift = function(ring, _, point)
      local push = ring == 1 and 1 or random:number(0.85, 1.08)
      return vec3(
        point.x * push,
        point.y + (ring < 4 and random:number(-0.25, 0.25) or 0),
        point.z * push
      )
    end,
  }
  local waist = -0.7 - depth * 0.15
  local rock =
    { { 0, -depth - 0.5 }, { radius * 0.3, -depth * 0.85 }, { radius * 0.62, -depth * 0.6 } }
  rock[4] = { radius * 0.78, waist + 0.1 }
  shapes:lathe(paint.rock, rock, crags)
  local soil = { { 0, waist - 0.2 }, { radius * 0.88, waist }, { radius - 0.05, -0.3 } }
  shapes:lathe(paint.soil, soil, { sides = sides })

  local cover = { name = "Plants", mesh = plants(paint, radius, random) }
  return { nodes = { { name = "Ground", mesh = shapes.parts }, cover } }
end

---@param paint table<string, art.Material>
---@param is_fir boolean
---@return art.Model
local function tree(paint, is_fir)
  local shapes = Shapes.new()
  shapes:lathe(BARK, { { 0.32, 0 }, { 0.2, 0.3 }, { 0.15, 2 } }, { sides = 6 })
  if is_fir then
    for tier = 0, 2 do
      local size = 1.2 - tier * 0.28
      local how =
        { at = { 0, 1.3 + tier * 0.8, 0 }, size = { size, 1, size }, turn = { 0, tier, 0 } }
      shapes:lathe(paint.leaves, { { 0, 0.1 }, { 1, 0 }, { 0.72, 0.36 } }, how)
      shapes:lathe(paint.turf, { { 0.72, 0.36 }, { 0, 1.3 } }, how)
    end
  else
    shapes:ball(paint.leaves, { at = { 0, 2.7, 0 }, size = { 1.15, 1.05, 1.15 } })
    shapes:ball(paint.leaves, { at = { 0.75, 2.1, 0.3 }, size = { 0.7, 0.62, 0.7 }, sides = 7 })
    shapes:ball(paint.leaves, { at = { -0.7, 2.2, -0.3 }, size = { 0.75, 0.65, 0.75 }, sides = 7 })
  end
  return { nodes = { { name = "Tree", mesh = shapes.parts } } }
end

---@return art.Model
local function cloud()
  local shapes = Shapes.new()
  local vapour = { name = "Vapour", color = { 0.88, 0.86, 0.84 }, roughness = 1 }
  vapour.emissive = { 0.4, 0.38, 0.42 }
  for _, puff in ipairs({
    { 0, 0, 1.5 },
    { 1.7, 0.3, 1.1 },
    { -1.6, -0.2, 1.15 },
    { 2.8, 0, 0.65 },
    { -0.4, 1.2, 0.9 },
  }) do
    local x, z, size = unpack(puff)
    local radii = { size, size * 0.72, size }
    shapes:ball(vapour, { at = { x, size * 0.4, z }, size = radii, sides = 12, smooth = true })
  end
  return { nodes = { { name = "Cloud", mesh = shapes.parts } } }
end

---@type table<string, art.Model>
local models = { cloud = cloud() }
for season, colors in pairs(SEASONS) do
  local paint = {}
  for name, color in pairs(colors) do
    paint[name] = { name = name, color = color, roughness = 1 }
  end
  for size, radius in pairs(RADII) do
    models[("%s_%s"):format(season, size)] = island(paint, radius)
  end
  models[season .. "_tree"] = tree(paint, season == "winter")
end
return models
