-- An immutable vector of three numbers.
--
-- Here and wherever scripts call often, brackets keep `return (vec3(...))` from being a tail call.
-- The JIT cannot start at a function that ends in one to C, and after some tries gives up on that
-- function for good, with every loop that calls it.

local ffi = require("ffi")
local refuse = require("engine.core.math.refuse")

ffi.cdef("struct vec3 { const double x, y, z; };")

---@class engine.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(engine.Vec3): engine.Vec3
---@operator sub(engine.Vec3): engine.Vec3
---@operator mul(number|engine.Vec3): engine.Vec3
---@operator div(number|engine.Vec3): engine.Vec3
---@operator unm: engine.Vec3
local Vec3 = {}

---@class engine.Vec3Type
---@field zero engine.Vec3
---@field one engine.Vec3
---@field right engine.Vec3
---@field up engine.Vec3
---@field forward engine.Vec3 Along -Z.
---@field is fun(value: any): boolean
---@overload fun(x?: number, y?: number, z?: number): engine.Vec3
local vec3 = ffi.typeof("struct vec3") --[[@as any]]

local sqrt, istype = math.sqrt, ffi.istype

---@param value any
---@return boolean
function Vec3.is(value)
  return (
    istype(vec3 --[[@as any]], value)
  )
end

---@param other engine.Vec3
---@return number
function Vec3:dot(other)
  return self.x * other.x + self.y * other.y + self.z * other.z
end

---@param other engine.Vec3
---@return engine.Vec3
function Vec3:cross(other)
  return (
    vec3(
      self.y * other.z - self.z * other.y,
      self.z * other.x - self.x * other.z,
      self.x * other.y - self.y * other.x
    )
  )
end

---@return number
function Vec3:length()
  return (sqrt(self:dot(self)))
end

---@param other engine.Vec3
---@return number
function Vec3:distance(other)
  return (other - self):length()
end

--- The same direction at length 1. Zero stays zero.
---@return engine.Vec3
function Vec3:normalized()
  local length = self:length()
  return length > 0 and self / length or self
end

--- This vector at `t` = 0, `other` at 1.
---@param other engine.Vec3
---@param t number
---@return engine.Vec3
function Vec3:lerp(other, t)
  return self + (other - self) * t
end

--- A step of at most `step` towards `target`, never past it.
---@param target engine.Vec3
---@param step number
---@return engine.Vec3
function Vec3:move_towards(target, step)
  local distance = self:distance(target)
  return distance <= step and target or self:lerp(target, step / distance)
end

---@return number x
---@return number y
---@return number z
function Vec3:unpack()
  return self.x, self.y, self.z
end

---@param a any
---@param operator string
---@param b any
local function expect_vectors(a, operator, b)
  if not (Vec3.is(a) and Vec3.is(b)) then
    refuse(a, operator, b)
  end
end

ffi.metatype(vec3 --[[@as any]], {
  __index = Vec3,
  __add = function(a, b)
    expect_vectors(a, "+", b)
    return (vec3(a.x + b.x, a.y + b.y, a.z + b.z))
  end,
  __sub = function(a, b)
    expect_vectors(a, "-", b)
    return (vec3(a.x - b.x, a.y - b.y, a.z - b.z))
  end,
  __unm = function(a)
    return (vec3(-a.x, -a.y, -a.z))
  end,
  __mul = function(a, b)
    if type(b) == "number" then
      return (vec3(a.x * b, a.y * b, a.z * b))
    elseif type(a) == "number" then
      return (vec3(a * b.x, a * b.y, a * b.z))
    end
    expect_vectors(a, "*", b)
    return (vec3(a.x * b.x, a.y * b.y, a.z * b.z))
  end,
  __div = function(a, b)
    if type(b) == "number" then
      return (vec3(a.x / b, a.y / b, a.z / b))
    end
    expect_vectors(a, "/", b)
    return (vec3(a.x / b.x, a.y / b.y, a.z / b.z))
  end,
  __eq = function(a, b)
    return Vec3.is(a) and Vec3.is(b) and a.x == b.x and a.y == b.y and a.z == b.z
  end,
  __tostring = function(a)
    return ("vec3(%.7g, %.7g, %.7g)"):format(a.x, a.y, a.z)
  end,
})

Vec3.zero = vec3(0, 0, 0)
Vec3.one = vec3(1, 1, 1)
Vec3.right = vec3(1, 0, 0)
Vec3.up = vec3(0, 1, 0)
Vec3.forward = vec3(0, 0, -1)

return vec3
