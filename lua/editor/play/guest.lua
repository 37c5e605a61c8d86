-- The game's side of Play. It runs in its own Lua state, and gives the turn back after each frame.

local Guest = require("engine.native.guest")
local Server = require("editor.play.live.server")
local log = require("engine.log")
local player = require("engine.runtime.player")
local reload = require("engine.runtime.reload")
local uv = require("luv")

---@class editor.PlayReply
---@field cursor_locked? boolean
---@field answer? any To a request.

--- In one turn. An endless loop that prints would otherwise bury the editor.
local MOST_ENTRIES = 10000

local entry_count = 0

--- Entries are posted as they come, so that they outlast a game that is abandoned.
---@param entry engine.LogEntry
local function post(entry)
  entry_count = entry_count + 1
  if entry_count <= MOST_ENTRIES then
    Guest.post(entry)
  elseif entry_count == MOST_ENTRIES + 1 then
    local text = ("lluna: only the first %d messages of a frame are shown"):format(MOST_ENTRIES)
    Guest.post({ level = "warning", text = text })
  end
end

---@param options engine.PlayOptions|{ width: integer, height: integer }
---@return editor.PlayReply
local function play(options)
  local server
  log.to_terminal = false
  log.listen(post)

  player(options, {
    mode = "editor",
    open = function()
      return options.width, options.height
    end,
    next_frame = function(game)
      server = server or Server.new(game)
      local message
      repeat
        local answer = message and message.request and server:answer(message.request)
        if message and message.reload then
          reload(game)
        end
        entry_count = 0
        message = Guest.yield({ cursor_locked = game.cursor_locked, answer = answer })
      until not (message and (message.request or message.reload))
      return message
    end,
    present = function() end,
  })
  -- luv crashes if the state ends with a handle still closing.
  uv.run("nowait")
  return {}
end

return Guest.main(play)
