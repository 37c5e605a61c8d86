-- Each frame, a group of prefab instances replaces the last frame's.

local vec3 = require("engine").vec3

---@type engine.Object
local group

---@type bench.Workload
return {
  defaults = { n = 1000, frames = 200 },
  draws = false,
  build = function(scene)
    group = scene:create("Group")
  end,
  step = function(scene, params)
    group:destroy()
    group = scene:create("Group")
    for i = 0, params.n - 1 do
      local pair = scene:instantiate("assets/pair.prefab", group)
      pair.transform.position = vec3(4 * (i % 40) - 78, 0, 2 * math.floor(i / 40) - 24)
    end
  end,
  checks = function()
    return { objects = #group.scene:objects() }
  end,
}
