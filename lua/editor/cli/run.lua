-- `lluna run`: plays a project.

local player = require("engine.dev.player")
local run = require("engine.launch.run")

---@param options table
---@return integer status
return function(options)
  return run(player, options)
end
