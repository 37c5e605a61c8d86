-- What the fox collects, stands on and runs into. A platform's top is at a height of 0.

local Shapes = require("tools.art.shapes")

local pi = math.pi

local GOLD = { name = "Gold", color = { 1, 0.76, 0.12 }, roughness = 0.35 }
GOLD.emissive = { 0.55, 0.36, 0 }
local RUBY = { name = "Ruby", color = { 1, 0.2, 0.6 }, roughness = 0.2 }
RUBY.emissive = { 0.6, 0.08, 0.35 }
local WOOD = { name = "Wood", color = { 0.8, 0.58, 0.36 } }
local DARK_WOOD = { name = "Dark wood", color = { 0.45, 0.29, 0.2 } }
local TEAL = { name = "Teal", color = { 0.1, 0.62, 0.72 } }
local CLAY = { name = "Clay", color = { 0.88, 0.45, 0.36 } }
local RED = { name = "Red", color = { 0.92, 0.22, 0.24 }, roughness = 0.5 }
local WHITE = { name = "White", color = { 0.98, 0.95, 0.9 } }
local STONE = { name = "Stone", color = { 0.68, 0.67, 0.74 } }
local SHELL = { name = "Shell", color = { 0.48, 0.26, 0.8 }, roughness = 0.35 }
local INK = { name = "Ink", color = { 0.13, 0.1, 0.2 } }

--- Each fills in the mesh of the model of its name.
---@type table<string, fun(shapes: art.Shapes)>
local props = {}

function props.coin(shapes)
  local outline = { { 0, -0.07 }, { 0.2, -0.03 }, { 0.24, -0.06 }, { 0.32, -0.05 } }
  for index = 4, 1, -1 do
    table.insert(outline, { outline[index][1], -outline[index][2] })
  end
  shapes:lathe(GOLD, outline, { turn = { pi / 2, 0, 0 }, sides = 12 })
end

function props.gem(shapes)
  shapes:lathe(RUBY, { { 0, -0.5 }, { 0.48, 0.12 }, { 0.3, 0.38 }, { 0, 0.38 } }, { sides = 6 })
end

function props.raft(shapes)
  for plank = -2, 2 do
    shapes:box(WOOD, { 0.57, 0.2, 3 }, 0.04, { at = { plank * 0.6, -0.1, 0 } })
  end
  for side = -1, 1, 2 do
    local float =
      { { 0, -1.7 }, { 0.2, -1.6 }, { 0.28, -1.3 }, { 0.28, 1.3 }, { 0.2, 1.6 }, { 0, 1.7 } }
    shapes:lathe(TEAL, float, { at = { 0, -0.42, side }, turn = { 0, 0, pi / 2 } })
  end
end

function props.slab(shapes)
  for index = 0, 3 do
    local x, z, height = index % 2 - 0.5, math.floor(index / 2) - 0.5, 0.4 + index * 7 % 4 * 0.09
    local how = { at = { x * 1.14, -height / 2, z * 1.14 }, turn = { 0, (index - 1.5) * 0.04, 0 } }
    shapes:box(CLAY, { 1.1, height, 1.1 }, 0.09, how)
  end
end

function props.beam(shapes)
  for plank = -7, 7 do
    local paint = math.abs(plank) == 7 and TEAL or WOOD
    shapes:box(paint, { 1.8, 0.2, 0.57 }, 0.04, { at = { 0, -0.1, plank * 0.6 } })
  end
  shapes:box(DARK_WOOD, { 0.5, 0.25, 8.6 }, 0.05, { at = { 0, -0.3, 0 } })
  shapes:lathe(TEAL, { { 0, -1.6 }, { 0.7, -0.6 }, { 0.7, -0.2 } })
end

function props.crate(shapes)
  shapes:box(WOOD, { 1.1, 1.1, 1.1 }, 0.02, { at = { 0, 0.6, 0 } })
  for index = 0, 3 do
    local x, z = index % 2 - 0.5, math.floor(index / 2) - 0.5
    shapes:box(DARK_WOOD, { 0.18, 1.2, 0.18 }, 0.03, { at = { x * 1.02, 0.6, z * 1.02 } })
    shapes:box(DARK_WOOD, { 1.1, 0.16, 0.16 }, 0.03, { at = { 0, 0.6 + x * 1.02, z * 1.02 } })
    shapes:box(DARK_WOOD, { 0.16, 0.16, 1.1 }, 0.03, { at = { z * 1.02, 0.6 + x * 1.02, 0 } })
  end
end

function props.mushroom(shapes)
  local round = { sides = 12, smooth = true }
  shapes:lathe(WHITE, { { 0.36, 0 }, { 0.27, 0.2 }, { 0.3, 0.3 }, { 0.85, 0.32 } }, round)
  shapes:lathe(RED, { { 0.85, 0.32 }, { 0.8, 0.5 }, { 0.5, 0.7 }, { 0, 0.78 } }, round)
  for spot = 1, 6 do
    local at = { 0.6 * math.sin(spot * pi / 3), 0.625, 0.6 * math.cos(spot * pi / 3) }
    shapes:ball(WHITE, { at = at, turn = { 0.6, spot * pi / 3, 0 }, size = { 0.15, 0.04, 0.14 } })
  end
end

function props.beetle(shapes)
  shapes:ball(
    SHELL,
    { at = { 0, 0.33, 0.08 }, size = { 0.46, 0.33, 0.52 }, sides = 12, smooth = true }
  )
  shapes:ball(INK, { at = { 0, 0.28, -0.42 }, size = { 0.27, 0.22, 0.22 }, smooth = true })
  for side = -1, 1, 2 do
    shapes:ball(WHITE, { at = { side * 0.12, 0.38, -0.56 }, size = { 0.09, 0.1, 0.07 } })
    shapes:ball(INK, { at = { side * 0.11, 0.38, -0.62 }, size = { 0.04, 0.05, 0.03 }, sides = 5 })
    local horn = { at = { side * 0.15, 0.2, -0.55 }, turn = { -1.4, -side * 0.2, 0 }, sides = 5 }
    shapes:lathe(WHITE, { { 0.06, 0 }, { 0, 0.28 } }, horn)
    for leg = -1, 1 do
      shapes:ball(
        INK,
        { at = { side * 0.4, 0.08, leg * 0.27 }, size = { 0.14, 0.08, 0.08 }, sides = 5 }
      )
    end
  end
end

function props.pole(shapes)
  shapes:lathe(STONE, { { 0.4, 0 }, { 0.32, 0.18 }, { 0, 0.18 } })
  shapes:lathe(WHITE, { { 0.05, 0 }, { 0.05, 2.3 } }, { sides = 6 })
  shapes:ball(GOLD, { at = { 0, 2.35, 0 }, size = { 0.11, 0.11, 0.11 } })
end

function props.pennant(shapes)
  local how = { turn = { 0, 0, -pi / 2 }, size = { 1, 1, 0.12 }, sides = 4 }
  shapes:lathe(WHITE, { { 0, 0 }, { 0.32, 0.04 }, { 0, 1 } }, how)
end

function props.beacon(shapes)
  local round = { sides = 10 }
  shapes:lathe(STONE, { { 1.25, 0 }, { 1.15, 0.25 }, { 0, 0.25 } }, round)
  for band = 0, 3 do
    local low, high = 0.25 + band * 0.65, 0.9 + band * 0.65
    local outline = { { 0.9 - low * 0.11, low }, { 0.9 - high * 0.11, high } }
    shapes:lathe(band % 2 == 0 and WHITE or RED, outline, round)
  end
  shapes:box(DARK_WOOD, { 0.45, 0.75, 0.2 }, 0.08, { at = { 0, 0.6, 0.77 } })
  shapes:lathe(INK, { { 0.58, 2.8 }, { 0.85, 2.95 }, { 0.85, 3.05 }, { 0, 3.05 } }, round)
  for post = 1, 5 do
    local at = { 0.58 * math.sin(post * pi * 0.4), 3, 0.58 * math.cos(post * pi * 0.4) }
    shapes:lathe(INK, { { 0.04, 0 }, { 0.04, 0.95 } }, { at = at, sides = 4 })
  end
  shapes:lathe(RED, { { 0, 3.9 }, { 0.85, 3.9 }, { 0.15, 4.5 }, { 0, 4.85 } }, round)
end

---@type table<string, art.Model>
local models = {}
for name, build in pairs(props) do
  local shapes = Shapes.new()
  build(shapes)
  models[name] = { nodes = { { name = name:gsub("^.", string.upper), mesh = shapes.parts } } }
end
return models
