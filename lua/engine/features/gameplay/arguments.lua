-- Checks the durations and options that scripts give to timers, coroutines, tweens and lines.

local base = require("engine.core.schema.base")
local expect = require("engine.core.expect")
local suggest = require("engine.core.suggest")

local arguments = {}

local NONE = {}

--- Raises unless `value` is a number from zero up.
---@param what string
---@param value any
---@return number value
function arguments.seconds(what, value)
  if type(value) ~= "number" or value ~= value or value < 0 then
    error(what .. " " .. select(2, base.refuse("a number of seconds, from 0 up", value)), 0)
  end
  return value
end

--- Raises unless `options` is nil, or a table with only known keys.
---@param options any
---@param known table<string, string> What each must be: a Lua type, or "any".
---@return table options
function arguments.options(options, known)
  for key, value in pairs(expect("the options", "table", options == nil and NONE or options)) do
    if not known[key] then
      error(("there is no option '%s'%s"):format(tostring(key), suggest(key, known)), 0)
    elseif known[key] ~= "any" then
      expect(key, known[key], value)
    end
  end
  return options or NONE
end

return arguments
