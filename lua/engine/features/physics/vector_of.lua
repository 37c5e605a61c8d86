-- A vector that the native world has reported, as scripts get it.

local vec3 = require("engine.core.math.vec3")

---@param numbers number[] Counted from 0.
---@return engine.Vec3
return function(numbers)
  return (vec3(numbers[0], numbers[1], numbers[2]))
end
