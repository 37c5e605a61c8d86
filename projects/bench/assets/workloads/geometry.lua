-- The floor and lamps of `lights`, with the floor made of any number of triangles.

local common = require("common")
local engine = require("engine")

local WIDTH, DEPTH = 40, 25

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

---@type bench.Workload
return {
  defaults = { n = 100, triangles = 12 },
  draws = true,
  build = function(scene, params)
    if params.triangles < 2 or params.triangles % 2 ~= 0 then
      error("a floor takes an even number of triangles", 0)
    end
    common.solid(scene, "Floor", floor(params.triangles), engine.vec3.zero)
    common.lamps(scene, params.n, 2)
  end,
}
