-- Plays a game that has the process to itself, as its flags say.

local log = require("engine.core.log")
local new_game_host = require("engine.launch.game_host")
local quality = require("engine.features.rendering.quality")

require("engine")

---@param player engine.Player
---@param options { project: string, scene?: string, size?: integer[], [string]: any }
---@return integer status
return function(player, options)
  options.width, options.height = unpack(options.size or {})
  local _, problem = quality.hold(options.quality)
  if problem then
    log.error("lluna: " .. problem)
    return 1
  end

  local game_host = new_game_host(options)
  if options.replay then
    return require("engine.dev.replay.replay")(player, options, game_host, options.replay)
  elseif options.record then
    return require("engine.dev.replay.record")(player, options, game_host, options.record)
  end
  return player(options, game_host)
end
