-- The floor and lamps of `lights`. Frame by frame, floors of few and many triangles take turns,
-- each with the lamps off and on, so that a drift in the machine's speed touches all alike.

local common = require("common")
local engine = require("engine")

local WIDTH, DEPTH = 40, 25
local TRIANGLES = { 12, 600000, 1200000 }

---@param triangles integer
---@return engine.Asset
local function floor(triangles)
  local rows = math.floor(math.sqrt(triangles / 2))
  while (triangles / 2) % rows ~= 0 do
    rows = rows - 1
  end
  local columns, positions, indices = triangles / 2 / rows, {}, {}
  for row = 0, rows do
    for column = 0, columns do
      local corner = row * (columns + 1) + column + 1
      positions[3 * corner - 2] = WIDTH * (column / columns - 0.5)
      positions[3 * corner - 1], positions[3 * corner] = 0, DEPTH * (row / rows - 0.5)
      if row < rows and column < columns then
        local below = corner + columns + 1
        table.move(
          { corner, below, below + 1, corner, below + 1, corner + 1 },
          1,
          6,
          #indices + 1,
          indices
        )
      end
    end
  end
  return engine.mesh({ positions = positions, indices = indices })
end

---@type engine.Object[]
local floors = {}
---@type engine.Object
local lamps
local turn = 0

---@type bench.Workload
return {
  defaults = { n = 100, warmup = 6, frames = 240, seconds = 90 },
  draws = true,
  build = function(scene, params)
    for index, triangles in ipairs(TRIANGLES) do
      floors[index] = common.solid(scene, "Floor", floor(triangles), engine.vec3.zero)
    end
    lamps = scene:create("Lamps")
    common.lamps(scene, params.n, 2, lamps)
  end,
  step = function(_, params)
    local shown = math.floor(turn / 2) % #floors + 1
    for index, each in ipairs(floors) do
      each.enabled = index == shown
    end
    lamps.enabled, turn = turn % 2 == 1, turn + 1
    return ("%d triangles, %d lights"):format(TRIANGLES[shown], lamps.enabled and params.n or 0)
  end,
}
