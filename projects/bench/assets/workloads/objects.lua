-- Many separate cubes that stand still.

local common = require("common")

---@type bench.Workload
return {
  defaults = { n = 10000 },
  draws = true,
  build = function(scene, params)
    common.cubes(scene, params.n)
  end,
}
