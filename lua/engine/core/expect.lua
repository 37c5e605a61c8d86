-- Checks an argument that a script passed, in words that name it.

local base = require("engine.core.schema.base")

local VALUE_TYPES = {
  vec2 = require("engine.core.math.vec2"),
  vec3 = require("engine.core.math.vec3"),
  quat = require("engine.core.math.quat"),
  color = require("engine.core.math.color"),
}

--- Raises unless `value` is of a Lua type, or is a "vec2", "vec3", "quat" or "color".
---@generic T
---@param what string
---@param kind string
---@param value T
---@return T value
return function(what, kind, value)
  local value_type = VALUE_TYPES[kind]
  if type(value) ~= kind and not (value_type and value_type.is(value)) then
    error(what .. " " .. select(2, base.refuse("a " .. kind, value)), 0)
  end
  return value
end
