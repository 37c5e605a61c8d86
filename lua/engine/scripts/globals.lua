-- The globals that a project's Lua files share.

local log = require("engine.log")
local modules = require("engine.scripts.modules")
local trig = require("engine.math.trig")
local watchdog = require("engine.scripts.watchdog")

rawset(math, "sin", trig.sin)
rawset(math, "cos", trig.cos)

--- `load` or one of its like, whose chunks the watchdog knows of.
---@param compile function
---@return function
local function watched(compile)
  return function(...)
    local chunk, problem = compile(...)
    if chunk and watchdog.interprets() then
      watchdog.watch(chunk)
    end
    return chunk, problem
  end
end

local load_file = watched(loadfile)

local OWN = {
  print = log.print,
  module = modules.declare,
  load = watched(load),
  loadstring = watched(loadstring),
  loadfile = load_file,
  dofile = function(path)
    return assert(load_file(path))()
  end,
}

---@param require fun(name: string): any
---@param replaced table<string, any>
---@return table<string, any>
return function(require, replaced)
  local globals = {}
  for _, source in ipairs({ _G, OWN, replaced, { require = require } }) do
    for name, value in pairs(source) do
      globals[name] = value
    end
  end
  globals._G = globals
  return globals
end
