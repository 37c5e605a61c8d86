-- The game's side of Play. It runs in its own Lua state, and gives the turn back after each frame.

local Game = require("engine.runtime.game")
local Guest = require("engine.native.guest")
local Origins = require("editor.play.live.origins")
local Server = require("editor.play.live.server")
local agent = require("editor.play.debug.agent")
local importer = require("engine.assets.importer")
local loading = require("engine.assets.loading")
local log = require("engine.core.log")
local player = require("engine.dev.player")
local profiler = require("engine.runtime.profiler")
local recorded_inputs = require("engine.core.recorded_inputs")
local reload = require("engine.dev.reload")
local uv = require("luv")
local watchdog = require("engine.dev.watchdog")

---@class editor.PlayReply
---@field cursor_locked? boolean
---@field caret? engine.Caret Of the text input that has the focus.
---@field reads_text? boolean
---@field max_frame_rate? number
---@field answer? any To a request.
---@field profile? engine.FrameProfile Of the frame that has just run.
---@field halt? editor.Halt The debugger has just stopped the game.
---@field importing? boolean The game is waiting for an import, before or in the middle of a frame.

--- In one turn. An endless loop that prints would otherwise bury the editor.
local MOST_ENTRIES = 10000

local entry_count = 0

--- What a frame may spend on the assets that the editor has given to the game's objects.
local LOADING_NANOSECONDS = 4e6

local STOPPED = "Play was stopped"

--- Whether the editor is waiting for an answer, and whether it has stopped the game mid-import.
local answering, stopping = false, false

--- Entries are posted as they come, so that they outlast a game that is abandoned.
---@param entry engine.LogEntry
local function post(entry)
  if stopping and entry.text:find(STOPPED, 1, true) then
    return
  end
  entry_count = entry_count + 1
  if entry_count <= MOST_ENTRIES then
    Guest.post(entry)
  elseif entry_count == MOST_ENTRIES + 1 then
    local text = ("lluna: only the first %d messages of a frame are shown"):format(MOST_ENTRIES)
    Guest.post({ level = "warning", text = text })
  end
end

---@type editor.LiveServer?
local server

--- One of the debugger's requests. Its last argument may name an object.
---@param request any[]
---@return any
local function ask_agent(request)
  local selected = server and request[4] and server.value_of(request[4])
  local ok, result
  watchdog.reset_time_limit()
  watchdog.interpret(function()
    local caller = watchdog.enter("prompt")
    ok, result = pcall(agent.REQUESTS[request[1]], request[2], request[3], selected)
    watchdog.leave(caller)
  end)
  if not ok then
    log.error("lluna: the debugger has failed: " .. tostring(result))
  end
  return ok and result or nil
end

--- Gives the turn back, and answers the editor until it sends something else.
---@param reply editor.PlayReply
---@param game? engine.Game Between two frames.
---@return any message
local function serve(reply, game)
  while true do
    entry_count, reply.cursor_locked = 0, game and game.cursor_locked
    reply.caret, reply.reads_text = game and game.caret, game and game.reads_text
    reply.max_frame_rate = game and game.quality.max_frame_rate
    local message = Guest.yield(reply)
    reply = { importing = reply.importing }
    answering = message and (message.request or message.debug) ~= nil
    if message and message.request then
      assert(server).mid_frame, loading.defers_imports = not game, importer.while_waiting ~= nil
      reply.answer = agent.answer(assert(server).answer, server, message.request)
      loading.defers_imports = false
    elseif message and message.debug then
      reply.answer = agent.answer(ask_agent, message.debug)
    elseif message and message.reload then
      -- A replay could not repeat it.
      if not recorded_inputs.repeatable then
        reload(assert(game), message.changed)
      end
      if stopping then
        return nil
      end
    else
      return message
    end
  end
end

--- Lets the editor have a turn while the game waits for an import.
---@return boolean has_waited
local function while_importing()
  if answering or stopping then
    return false
  elseif not serve({ importing = true }) then
    stopping = true
    importer.shut_down(STOPPED)
  end
  return true
end

--- Gets on with the assets that the editor gave to objects while they were being imported.
---@param game engine.Game
local function load_deferred(game)
  if loading.has_deferred() then
    loading.step(uv.hrtime() + LOADING_NANOSECONDS)
    if not (loading.has_deferred() or recorded_inputs.repeatable) then
      reload(game, {})
    end
  end
end

function agent.wait(halt)
  profiler.finish()
  return serve({ halt = halt }).stride
end

---@class editor.GuestOptions: engine.PlayOptions
---@field width integer
---@field height integer
---@field debug? editor.DebugOptions
---@field record? string The file to record in.
---@field takes_turns? boolean The editor has a window, which must not wait for an import.

---@param options editor.GuestOptions
---@return editor.PlayReply
local function play(options)
  if options.debug then
    agent.REQUESTS.configure(options.debug)
  end
  agent.arm()
  log.to_terminal = false
  log.listen(post)
  importer.while_waiting = options.takes_turns and while_importing or nil

  local origins = Origins.new()
  function Game.on_add(made)
    origins:add_scene(made)
  end
  local first = (options.unsaved or {})[options.scene]
  if type(first) == "table" then
    options.data = first
  end

  ---@type engine.GameHost
  local game_host = {
    mode = "editor",
    open = function()
      return options.width, options.height
    end,
    next_frame = function(game)
      server = server or Server.new(game, origins)
      load_deferred(game)
      local frame = not stopping and serve({ profile = profiler.finish() }, game) or nil
      if frame and frame.profiled then
        profiler.begin()
      end
      return frame
    end,
    present = function() end,
  }
  if options.record then
    require("engine.dev.replay.record")(player, options, game_host, options.record)
  else
    player(options, game_host)
  end
  profiler.finish()
  -- luv crashes if the state ends with a handle still closing.
  uv.run("nowait")
  return {}
end

return Guest.main(play)
