-- `--replay`: plays a recording in a window or headless, and reports the first frame that diverges.

local Replayer = require("engine.dev.replay.replayer")
local file = require("engine.dev.replay.file")
local log = require("engine.core.log")
local render = require("engine.native.render")
local uv = require("luv")
local window = require("engine.native.window")

-- The game counts no frame as longer than this, so a pause in the recording is not sat through.
local LONGEST_WAIT = 0.1

--- A host that shows the game where another would, and gives it the recording's time and events.
---@param replayer engine.Replayer
---@param options engine.GameHostOptions
---@param game_host engine.GameHost
---@return engine.GameHost
local function replaying(replayer, options, game_host)
  local recording, due = replayer.recording, 0
  local width, height = unpack(recording.size)
  local played = setmetatable({ seed = recording.seed }, { __index = game_host })

  played.open = function(settings)
    local opened, problem = game_host.open(settings)
    return opened and width, opened and height or problem
  end

  played.next_frame = function(game)
    local live, frame = assert(game_host.next_frame(game)), assert(replayer:next())
    if frame.width ~= width or frame.height ~= height then
      width, height = frame.width, frame.height
      if options.headless then
        render.resize_target(live.target, width, height)
      else
        window.set_size(width, height)
      end
    end
    if not options.headless then
      due = math.max(due + math.min(frame.elapsed, LONGEST_WAIT), window.clock() - LONGEST_WAIT)
      uv.sleep(math.max(0, math.floor((due - window.clock()) * 1000)))
    end

    return {
      elapsed = frame.elapsed,
      events = frame.events,
      width = width,
      height = height,
      target = live.target,
      hidden = live.hidden or options.headless and not options.screenshot,
      untimed = live.untimed,
      passing = live.passing,
    }
  end

  played.stepped = function(game)
    local divergence = replayer:compare(game, game.quitting)
    if divergence then
      log.error(divergence)
    end
  end
  return played
end

---@param player engine.Player
---@param options engine.PlayOptions|engine.GameHostOptions The recording's scene and size overrule.
---@param game_host engine.GameHost Made from those options.
---@param path string
---@return integer status
return function(player, options, game_host, path)
  local recording, problem = file.read(path)
  if not recording then
    log.error(problem --[[@as string]])
    return 1
  end

  options.scene, options.data = recording.scene, recording.data
  options.width, options.height = unpack(recording.size)
  options.frames = math.min(options.frames or math.huge, #recording.frames)
  local replayer = Replayer.new(recording)
  local status = player(
    options --[[@as engine.PlayOptions]],
    replaying(replayer, options --[[@as engine.GameHostOptions]], game_host)
  )
  replayer.lift()
  return replayer.divergence and 1 or status
end
