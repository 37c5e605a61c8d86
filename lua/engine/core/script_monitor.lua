-- Where the engine says which script is running, and when time is not a script's doing. Nothing
-- listens in an exported game; elsewhere the watchdog does, whose functions these are.

local script_monitor = {}

---@type fun(...: any): any
local ignore = function() end

script_monitor.enter = ignore
script_monitor.leave = ignore
script_monitor.beat = ignore
script_monitor.beat_between_scripts = ignore
script_monitor.reset_time_limit = ignore
script_monitor.watch = ignore
script_monitor.interprets = ignore
script_monitor.set_limits = ignore
script_monitor.kilobyte_limit = ignore

---@param action function
---@param ... any
---@return any, any, any
function script_monitor.excuse(action, ...)
  return action(...)
end

return script_monitor
