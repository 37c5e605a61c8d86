-- The field under many point lights.

local common = require("common")
local engine = require("engine")

local COLORS =
  { { 1, 0, 0 }, { 1, 1, 0 }, { 0, 1, 0 }, { 0, 1, 1 }, { 0, 0, 1 }, { 1, 0, 1 }, { 1, 1, 1 } }

---@type bench.Workload
return {
  defaults = { n = 100, range = 0 },
  draws = true,
  build = function(scene, params)
    common.field(scene)
    scene:find("Sun"):get("DirectionalLight").intensity = 0.1
    if params.range == 0 then
      params.range = params.n <= 100 and 2 or 0.9
    end
    for i = 0, params.n - 1 do
      local lamp = scene:create("Lamp")
      lamp.transform.position = common.grid(i, params.n, 0.4) + engine.vec3(0.5, 0, 0.5)
      lamp:add("PointLight", { color = COLORS[i % 7 + 1], intensity = 2, range = params.range })
    end
  end,
}
