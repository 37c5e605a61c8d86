-- The game's side of Play. It runs in its own Lua state, and gives the turn back after each frame.

local Guest = require("engine.native.guest")
local Server = require("editor.play.live.server")
local log = require("engine.log")
local player = require("engine.runtime.player")
local uv = require("luv")

---@class editor.PlayReply
---@field entries engine.LogEntry[] What the game has logged since the last reply.
---@field cursor_locked? boolean
---@field answer? any To a request.

---@param options engine.PlayOptions|{ width: integer, height: integer }
---@return editor.PlayReply
local function play(options)
  local entries, server = {}, nil
  log.to_terminal = false
  log.listen(function(entry)
    entries[#entries + 1] = entry
  end)

  player(options, {
    mode = "editor",
    open = function()
      return options.width, options.height
    end,
    next_frame = function(game)
      server = server or Server.new(game)
      local message
      repeat
        local answer = message and server:answer(message.request)
        local reply = { entries = entries, cursor_locked = game.cursor_locked, answer = answer }
        entries = {}
        message = Guest.yield(reply)
      until not (message and message.request)
      return message
    end,
    present = function() end,
  })
  -- luv crashes if the state ends with a handle still closing.
  uv.run("nowait")
  return { entries = entries }
end

return Guest.main(play)
