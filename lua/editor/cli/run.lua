-- `lluna run`: plays a project.

local log = require("engine.log")
local player = require("engine.runtime.player")
local quality = require("engine.graphics.quality")
local stage = require("engine.runtime.stage")

---@param options { project: string, scene?: string, size?: integer[], [string]: any }
---@return integer status
return function(options)
  options.width, options.height = unpack(options.size or {})
  local _, problem = quality.hold(options.quality)
  if problem then
    log.error("lluna: " .. problem)
    return 1
  end

  if options.replay then
    return require("engine.replay.replay")(options, options.replay)
  elseif options.record then
    return require("engine.replay.record")(options, stage(options), options.record)
  end
  return player(options, stage(options))
end
