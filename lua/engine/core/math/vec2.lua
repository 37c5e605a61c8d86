-- An immutable vector of two numbers.

local tuple = require("engine.core.math.tuple")

---@class engine.Vec2
---@field x number
---@field y number
---@field unpack fun(self: engine.Vec2): number, number
---@field lerp fun(self: engine.Vec2, other: engine.Vec2, t: number): engine.Vec2
---@operator add(engine.Vec2): engine.Vec2
---@operator sub(engine.Vec2): engine.Vec2
---@operator mul(number|engine.Vec2): engine.Vec2
---@operator div(number|engine.Vec2): engine.Vec2
---@operator unm: engine.Vec2
local Vec2 = {}

---@param other engine.Vec2
---@return number
function Vec2:dot(other)
  return self.x * other.x + self.y * other.y
end

---@return number
function Vec2:length()
  return (math.sqrt(self:dot(self)))
end

---@param other engine.Vec2
---@return number
function Vec2:distance(other)
  return (other - self):length()
end

--- The same direction at length 1. Zero stays zero.
---@return engine.Vec2
function Vec2:normalized()
  local length = self:length()
  return length > 0 and self / length or self
end

---@class engine.Vec2Type
---@field is fun(value: any): boolean
---@overload fun(x?: number, y?: number): engine.Vec2
local vec2 = tuple("vec2", { "x", "y" }, Vec2)

return vec2
