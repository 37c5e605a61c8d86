-- Many separate cubes. They stand still, but for the share of them that is `moving`.

local common = require("common")
local engine = require("engine")

---@type engine.Transform[]
local movers = {}

---@type bench.Workload
return {
  defaults = { n = 10000, moving = 0 },
  draws = true,
  build = function(scene, params)
    common.cubes(scene, params.n)
    for _, object in ipairs(params.moving > 0 and scene:objects() or {}) do
      if #movers < params.n * params.moving and object:get("MeshRenderer") then
        movers[#movers + 1] = object.transform
      end
    end
  end,
  step = function()
    local rotation = engine.quat.axis_angle(engine.vec3.up, engine.time.now)
    for index = 1, #movers do
      movers[index].rotation = rotation
    end
  end,
}
