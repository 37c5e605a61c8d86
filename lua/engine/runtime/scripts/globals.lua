-- The globals that a project's Lua files share.

local log = require("engine.core.log")
local modules = require("engine.runtime.scripts.modules")
local script_monitor = require("engine.core.script_monitor")
local trig = require("engine.core.math.trig")

-- The engine's own are compiled into the loop that calls a class's `update`.
rawset(math, "sin", trig.sin)
rawset(math, "cos", trig.cos)

--- `load` or one of its like, whose chunks the watchdog knows of.
---@param compile function
---@return function
local function watched(compile)
  return function(...)
    local chunk, problem = compile(...)
    if chunk and script_monitor.interprets() then
      script_monitor.watch(chunk)
    end
    return chunk, problem
  end
end

local load_text, load_file = watched(load), watched(loadfile)

--- The standard functions that compile code, which runs among `globals` unless it is given others.
---@param globals table<string, any>
---@return table<string, function>
local function loaders_for(globals)
  local loaders = {}
  function loaders.load(source, name, mode, environment)
    return load_text(source, name, mode, environment or globals)
  end
  function loaders.loadfile(path, mode, environment)
    return load_file(path, mode, environment or globals)
  end
  function loaders.dofile(path)
    return assert(loaders.loadfile(path))()
  end
  loaders.loadstring = loaders.load
  return loaders
end

---@param require fun(name: string): any
---@param replaced table<string, any>
---@return table<string, any>
return function(require, replaced)
  local globals = {}
  local own = { print = log.print, module = modules.declare, require = require }
  for _, source in ipairs({ _G, own, loaders_for(globals), replaced }) do
    for name, value in pairs(source) do
      globals[name] = value
    end
  end
  globals._G = globals
  return globals
end
