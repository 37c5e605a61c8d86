-- Reads a level of prefab instances with colliders into the game. Every other frame frees it, and
-- is not timed.

local engine = require("engine")

---@type engine.Object?
local root

---@type bench.Workload
return {
  defaults = { n = 5000, warmup = 1, frames = 5 },
  draws = false,
  prepare = "tools/write_level.lua",
  build = function() end,
  step = function()
    if root then
      root:destroy()
      root = nil
      return false
    end
    root = engine.add_scene("assets/level.scene")[1]
  end,
  checks = function()
    local level = assert(root)
    return {
      objects = #level:children(),
      cubes = #level:components_in_children("MeshRenderer"),
      hit = engine.physics.raycast(engine.vec3(0, 5, 0), engine.vec3(0, -1, 0)) ~= nil,
    }
  end,
}
