-- `lluna run`: plays a project.

local player = require("engine.runtime.player")
local stage = require("engine.runtime.stage")

---@param options { project: string, scene?: string, size?: integer[], [string]: any }
---@return integer status
return function(options)
  options.width, options.height = unpack(options.size or {})
  return player(options, stage(options))
end
