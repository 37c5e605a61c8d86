-- Makes the snake game's models. From the checkout: build/lluna --lua tools/art/snake_models.lua

package.path = "./?.lua;" .. package.path

local Shapes = require("tools.art.shapes")
local engine = require("engine")
local gltf = require("tools.art.gltf")

local PAINT = {}
for name, color in pairs({
  white = { 1, 1, 1 },
  black = { 0.08, 0.06, 0.14 },
  skin = { 0.45, 0.42, 0.98 },
  cream = { 1, 0.9, 0.66 },
  red = { 0.95, 0.16, 0.16 },
  pink = { 1, 0.5, 0.65 },
  gold = { 1, 0.8, 0.12 },
  leaf = { 0.3, 0.72, 0.3 },
  hedge = { 0.16, 0.55, 0.32 },
  bark = { 0.55, 0.34, 0.22 },
  wood = { 0.95, 0.76, 0.48 },
  earth = { 0.62, 0.42, 0.28 },
  clay = { 0.8, 0.4, 0.28 },
  ochre = { 0.93, 0.58, 0.36 },
  stone = { 0.56, 0.55, 0.66 },
  cactus = { 0.2, 0.66, 0.48 },
}) do
  PAINT[name] = { name = name, color = color, roughness = 1 }
end

local random = engine.random(1)

---@param shapes art.Shapes
---@param paint string
---@param at number[]
---@param size number|number[] Its radius, or one for each axis
---@param sides? integer
local function ball(shapes, paint, at, size, sides)
  local radii = type(size) == "table" and size or { size, size, size }
  shapes:ball(PAINT[paint], { at = at, size = radii, sides = sides or 10, smooth = true })
end

--- A smooth solid from a flat list of radii and heights.
---@param shapes art.Shapes
---@param paint string
---@param numbers number[]
---@param how? art.Placing
local function turned(shapes, paint, numbers, how)
  local outline = {}
  for index = 1, #numbers, 2 do
    table.insert(outline, { numbers[index], numbers[index + 1] })
  end
  shapes:lathe(PAINT[paint], outline, how or { sides = 16, smooth = true })
end

---@param shapes art.Shapes
---@param paint string
local function apple(shapes, paint)
  turned(shapes, paint, {
    0,
    0.08,
    0.2,
    0,
    0.42,
    0.17,
    0.56,
    0.45,
    0.58,
    0.68,
    0.48,
    0.9,
    0.28,
    1,
    0.1,
    0.95,
    0,
    0.88,
  })
  turned(shapes, "bark", { 0.04, 0.85, 0.06, 1.25, 0, 1.26 }, { sides = 5 })
  local leaf = { at = { 0.26, 1.17, 0 }, size = { 0.27, 0.04, 0.15 }, turn = { 0, 0, 0.4 } }
  shapes:ball(PAINT.leaf, leaf)
end

local models = {}

---@param shapes art.Shapes
function models.apple(shapes)
  apple(shapes, "red")
end

---@param shapes art.Shapes
function models.golden_apple(shapes)
  apple(shapes, "gold")
end

---@param shapes art.Shapes
function models.head(shapes)
  ball(shapes, "skin", { 0, 0.08, -0.1 }, { 0.6, 0.46, 0.75 }, 18)
  ball(shapes, "cream", { 0, -0.08, -0.2 }, { 0.54, 0.3, 0.68 }, 14)
  for side = -1, 1, 2 do
    ball(shapes, "white", { 0.3 * side, 0.52, -0.22 }, 0.27, 14)
    ball(shapes, "black", { 0.33 * side, 0.67, -0.31 }, 0.15)
    ball(shapes, "black", { 0.15 * side, 0.27, -0.74 }, 0.045, 6)
    local fork = { at = { 0.06 * side, 0, -1.2 }, size = { 0.05, 0.03, 0.17 } }
    fork.turn = { 0, -0.5 * side, 0 }
    shapes:ball(PAINT.red, fork)
  end
  ball(shapes, "red", { 0, 0, -0.9 }, { 0.07, 0.03, 0.26 }, 6)
end

--- White, so that each takes its stripe's colour as a tint.
---@param shapes art.Shapes
function models.segment(shapes)
  ball(shapes, "white", { 0, 0, 0 }, 0.5, 14)
end

---@param shapes art.Shapes
function models.arrow(shapes)
  local how = { sides = 3, size = { 0.9, 1, 1.5 }, turn = { 0, math.pi, 0 } }
  turned(shapes, "gold", { 0, 0, 0.42, 0, 0.42, 0.08, 0, 0.2 }, how)
end

---@param shapes art.Shapes
function models.burrow(shapes)
  turned(shapes, "earth", { 1.5, 0, 1.35, 0.16, 1.1, 0.22, 0.92, 0.14, 0.85, 0.02 })
  turned(shapes, "black", { 0.9, 0.03, 0, 0.03 })
end

---@param shapes art.Shapes
function models.flag(shapes)
  turned(shapes, "white", { 0.07, 0, 0.07, 3, 0, 3 }, { sides = 6, smooth = true })
  ball(shapes, "gold", { 0, 3.1, 0 }, 0.16)
  local cloth = { sides = 3, at = { 0.38, 2.4, 0 }, turn = { 0, math.pi / 2, math.pi / 2 } }
  cloth.size = { 0.65, 1, 0.85 }
  turned(shapes, "red", { 0, -0.04, 1, -0.04, 1, 0.04, 0, 0.04 }, cloth)
end

---@param shapes art.Shapes
function models.tree(shapes)
  turned(shapes, "bark", { 0.5, 0, 0.3, 0.35, 0.24, 1.8 }, { smooth = true })
  ball(shapes, "leaf", { 0, 2.7, 0 }, { 1.35, 1.15, 1.35 }, 12)
  for index = 1, 3 do
    local x, z = math.sin(index * 2.1), math.cos(index * 2.1)
    ball(shapes, "leaf", { 0.9 * x, 2.05, 0.9 * z }, { 0.95, 0.75, 0.95 })
    ball(shapes, "red", { 1.22 * z, 3.15, 1.22 * x }, 0.19, 6)
    ball(shapes, "red", { 1.8 * x, 2.2, 1.8 * z }, 0.19, 6)
  end
end

--- Four metres of it, along X.
---@param shapes art.Shapes
function models.hedge(shapes)
  for index = -1, 1 do
    ball(shapes, "hedge", { index * 4 / 3, 0.4, 0 }, { 1, index == 0 and 0.95 or 0.8, 0.8 })
  end
  ball(shapes, "white", { 0.3, 1.18, 0.32 }, 0.11, 5)
  ball(shapes, "pink", { -1.2, 1.06, -0.38 }, 0.11, 5)
end

---@param shapes art.Shapes
function models.stump(shapes)
  turned(shapes, "bark", { 1.25, 0, 1.02, 0.25, 0.95, 1, 0.82, 1 }, { sides = 12 })
  turned(shapes, "wood", { 0.82, 1, 0.5, 1 }, { sides = 12 })
  turned(shapes, "ochre", { 0.5, 1, 0.4, 1 }, { sides = 12 })
  turned(shapes, "wood", { 0.4, 1, 0, 1 }, { sides = 12 })
end

---@param shapes art.Shapes
function models.toadstool(shapes)
  turned(shapes, "cream", { 0.6, 0, 0.5, 0.4, 0.38, 1, 1, 0.95 })
  turned(shapes, "pink", { 1, 0.95, 1.08, 1.1, 0.88, 1.5, 0.5, 1.76, 0, 1.85 })
  for index = 1, 5 do
    local x, z = math.sin(index * 1.257), math.cos(index * 1.257)
    ball(shapes, "white", { 0.66 * x, 1.55, 0.66 * z }, { 0.2, 0.15, 0.2 }, 8)
  end
end

---@param shapes art.Shapes
function models.daisy(shapes)
  for index = 1, 5 do
    local x, z = math.sin(index * 1.257), math.cos(index * 1.257)
    ball(shapes, "white", { 0.17 * x, 0.01, 0.17 * z }, { 0.11, 0.02, 0.11 }, 6)
  end
  ball(shapes, "gold", { 0, 0.02, 0 }, { 0.1, 0.04, 0.1 }, 6)
end

--- A flat-topped rock in coloured layers, a metre in radius and in height.
---@param shapes art.Shapes
function models.rock(shapes)
  local bulges = {}
  for side = 1, 7 do
    bulges[side] = random:number(0.9, 1.12)
  end
  local how = { sides = 7 }
  how.shift = function(_, side, point)
    return point * engine.vec3(bulges[side], 1, bulges[side])
  end
  turned(shapes, "clay", { 1.1, 0, 0.96, 0.4 }, how)
  turned(shapes, "cream", { 0.96, 0.4, 0.93, 0.52 }, how)
  turned(shapes, "clay", { 0.93, 0.52, 0.86, 0.9 }, how)
  turned(shapes, "ochre", { 0.86, 0.9, 0.72, 1, 0, 1 }, how)
end

---@param shapes art.Shapes
function models.boulder(shapes)
  shapes:ball(PAINT.stone, {
    sides = 9,
    shift = function(_, _, point)
      return point * (1 + 0.07 * math.sin(9 * point.x + 5 * point.y) * math.cos(7 * point.z))
    end,
  })
end

---@param shapes art.Shapes
function models.cactus(shapes)
  turned(shapes, "cactus", { 0.45, 0, 0.52, 1, 0.5, 2, 0.36, 2.35, 0, 2.5 })
  for side = -1, 1, 2 do
    ball(shapes, "cactus", { 0.6 * side, 1.15 + 0.2 * side, 0 }, { 0.5, 0.24, 0.24 })
    ball(shapes, "cactus", { 0.92 * side, 1.55 + 0.2 * side, 0 }, { 0.26, 0.58, 0.26 })
  end
  ball(shapes, "pink", { 0, 2.52, 0 }, { 0.22, 0.14, 0.22 }, 6)
end

for name, build in pairs(models) do
  local shapes = Shapes.new()
  build(shapes)
  local path = ("projects/snake/assets/models/%s.glb"):format(name)
  gltf.write(path, { nodes = { { name = name, mesh = shapes.parts } } })
end
