-- An exported game's errors and warnings, kept in its data folder for a player to send in.

local Saves = require("engine.features.gameplay.saves")
local files = require("engine.core.files")
local log = require("engine.core.log")
local uv = require("luv")

--- A log of this size gives way to a new one, so two of them is all that a game ever keeps.
local MAX_BYTES = 1024 * 1024

--- Logs from now on. The file is made at the first problem.
---@param settings table<string, any> The project's.
return function(settings)
  local path = Saves._folder_of(settings) .. "/errors.log"
  local heading = ("\n%s %s, started %s\n"):format(
    settings.name,
    settings.game_version,
    os.date("%Y-%m-%d %H:%M:%S")
  )
  local introduced = false

  log.listen(function(entry)
    if entry.level == "info" then
      return
    end
    local status = uv.fs_stat(path)
    if status and status.size > MAX_BYTES then
      uv.fs_rename(path, path .. ".old")
      introduced = false
    end

    -- A disk that takes no log is no reason to end the game.
    local stream = files.make_folders(files.folder(path)) and io.open(path, "ab")
    if stream then
      local stack = (entry.stack or ""):gsub("([^\n]+)\n?", "    %1\n")
      stream:write(introduced and "" or heading, os.date("%H:%M:%S "), entry.level, ": ")
      stream:write(entry.text, "\n", stack)
      stream:close()
      introduced = true
    end
  end)
end
