-- Where the engine says which script is running, and when time is not a script's doing. Nothing
-- listens in an exported game; elsewhere the watchdog does, whose functions these are.

local script_monitor = {}

local function ignore() end

---@type fun(path?: string): any, fun(outer: any)
script_monitor.enter, script_monitor.leave = ignore, ignore

---@type fun(), fun(), fun()
script_monitor.beat, script_monitor.beat_between_scripts, script_monitor.reset_time_limit =
  ignore, ignore, ignore

---@type fun(chunk: function), fun(): boolean?
script_monitor.watch, script_monitor.interprets = ignore, ignore

---@type fun(limits: engine.ScriptLimits), fun(): number?
script_monitor.set_limits, script_monitor.kilobyte_limit = ignore, ignore

---@param action function
---@param ... any
---@return any, any, any
function script_monitor.excuse(action, ...)
  return action(...)
end

return script_monitor
