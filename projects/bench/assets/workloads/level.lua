-- Reads a level of prefab instances with colliders into the game.

local common = require("common")
local engine = require("engine")

return common.loading("assets/level.scene", {
  defaults = { n = 5000, warmup = 1, frames = 5 },
  prepare = "tools/write_level.lua",
}, function(level)
  return {
    objects = #level:children(),
    cubes = #level:components_in_children("MeshRenderer"),
    hit = engine.physics.raycast(engine.vec3(0, 5, 0), engine.vec3(0, -1, 0)) ~= nil,
  }
end)
