-- Keeps the project's scripts and plugins from freezing the editor or ending it.

local watchdog = require("engine.dev.watchdog")

local guards = {}

local real_exit = os.exit

---@param ... any
local function exit(...)
  if watchdog.is_in_script() then
    error("os.exit works only while a game is running: it would close the editor", 0)
  end
  real_exit(...)
end

--- Call it before any script is loaded.
function guards.start()
  rawset(os, "exit", exit)
  watchdog.start("editor")
end

function guards.stop()
  watchdog.stop()
  rawset(os, "exit", real_exit)
end

return guards
