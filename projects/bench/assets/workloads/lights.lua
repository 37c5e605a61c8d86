-- The field under many point lights.

local common = require("common")

---@type bench.Workload
return {
  defaults = { n = 100, range = 0 },
  draws = true,
  build = function(scene, params)
    common.field(scene)
    if params.range == 0 then
      params.range = params.n <= 100 and 2 or 0.9
    end
    common.lamps(scene, params.n, params.range)
  end,
}
