-- Reads a scene of many cubes into the game. Every other frame frees it, and is not timed.

local engine = require("engine")

---@type engine.Object?
local root

---@type bench.Workload
return {
  defaults = { n = 10000, warmup = 1, frames = 7 },
  draws = false,
  prepare = "tools/write_cubes.lua",
  build = function() end,
  step = function()
    if root then
      root:destroy()
      root = nil
      return false
    end
    root = engine.add_scene("assets/cubes.scene")[1]
  end,
  checks = function()
    return { objects = #assert(root):children() }
  end,
}
