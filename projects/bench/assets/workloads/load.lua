-- Reads a scene of many cubes into the game.

local common = require("common")

return common.loading("assets/cubes.scene", {
  defaults = { n = 10000, warmup = 1, frames = 7 },
  prepare = "tools/write_cubes.lua",
}, function(cubes)
  return { objects = #cubes:children() }
end)
