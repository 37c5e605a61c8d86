-- An immutable rotation. `a * b` turns by `b` and then by `a`; `a * vector` turns the vector.

local ffi = require("ffi")
local refuse = require("engine.core.math.refuse")
local trig = require("engine.core.math.trig")
local vec3 = require("engine.core.math.vec3")

ffi.cdef("struct quat { const double x, y, z, w; };")

---@class engine.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(engine.Quat): engine.Quat
---@operator mul(engine.Vec3): engine.Vec3
local Quat = {}

---@class engine.QuatType
---@field identity engine.Quat
---@field is fun(value: any): boolean
---@field axis_angle fun(axis: engine.Vec3, angle: number): engine.Quat
---@field euler fun(x: number, y: number, z: number): engine.Quat
---@field look fun(direction: engine.Vec3, up?: engine.Vec3): engine.Quat
---@overload fun(x?: number, y?: number, z?: number, w?: number): engine.Quat
local quat = ffi.typeof("struct quat") --[[@as any]]

local sin, cos, sqrt, atan2 = trig.sin, trig.cos, math.sqrt, math.atan2

-- Below this, two directions or rotations count as the same.
local EPSILON = 1e-6

---@param value any
---@return boolean
function Quat.is(value)
  return (
    ffi.istype(quat --[[@as any]], value)
  )
end

--- A turn of `angle` radians about `axis`, counter-clockwise seen from its tip.
---@param axis engine.Vec3
---@param angle number
---@return engine.Quat
function Quat.axis_angle(axis, angle)
  local length = axis:length()
  if length == 0 then
    return Quat.identity
  end
  local factor = sin(angle * 0.5) * (1 / length)
  return (quat(axis.x * factor, axis.y * factor, axis.z * factor, cos(angle * 0.5)))
end

--- Rolls by `z`, pitches by `x`, then yaws by `y`, in radians.
---@param x number
---@param y number
---@param z number
---@return engine.Quat
function Quat.euler(x, y, z)
  if not (x and y and z) then
    error("quat.euler takes three angles: x, y and z", 0)
  end
  local yaw, pitch = quat(0, sin(y / 2), 0, cos(y / 2)), quat(sin(x / 2), 0, 0, cos(x / 2))
  return yaw * pitch * quat(0, 0, sin(z / 2), cos(z / 2))
end

--- The rotation that aims -Z along `direction`, with +Y as near to `up` as it can be.
---@param direction engine.Vec3
---@param up? engine.Vec3
---@return engine.Quat
function Quat.look(direction, up)
  local flat = sqrt(direction.x * direction.x + direction.z * direction.z)
  local yaw = flat > 0 and atan2(-direction.x, -direction.z) or 0
  local pitch = atan2(direction.y, flat)
  local sine, cosine = sin(yaw / 2), cos(yaw / 2)
  local rise, level = sin(pitch / 2), cos(pitch / 2)
  local aim = quat(cosine * rise, sine * level, -sine * rise, cosine * level)
  if not up then
    return aim
  end

  local wanted = aim:inverse() * up
  if wanted.x * wanted.x + wanted.y * wanted.y < EPSILON * EPSILON then
    return aim
  end
  return aim * Quat.euler(0, 0, atan2(-wanted.x, wanted.y))
end

--- The angles that `quat.euler` would make this rotation from.
---@return number x
---@return number y
---@return number z
function Quat:to_euler()
  local x, y, z, w = self:unpack()
  local sine = 2 * (w * x - y * z) / (x * x + y * y + z * z + w * w)
  if math.abs(sine) > 1 - EPSILON * 0.1 then
    -- Looking straight up or down, roll and yaw are the same turn.
    local yaw = atan2(2 * (w * y - x * z), w * w + x * x - y * y - z * z)
    return sine > 0 and math.pi / 2 or -math.pi / 2, yaw, 0
  end
  return (math.asin(sine)),
    atan2(2 * (x * z + w * y), w * w - x * x - y * y + z * z),
    atan2(2 * (x * y + w * z), w * w - x * x + y * y - z * z)
end

--- The rotation that undoes this one.
---@return engine.Quat
function Quat:inverse()
  return (quat(-self.x, -self.y, -self.z, self.w))
end

---@param other engine.Quat
---@return number
function Quat:dot(other)
  return self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
end

--- This rotation at `t` = 0 and `other` at 1, turning evenly the short way round.
---@param other engine.Quat
---@param t number
---@return engine.Quat
function Quat:slerp(other, t)
  local cosine = self:dot(other)
  local from, to = 1 - t, t
  if math.abs(cosine) < 1 - EPSILON then
    local angle = math.acos(math.abs(cosine))
    from, to = sin(from * angle) / sin(angle), sin(to * angle) / sin(angle)
  end
  to = cosine < 0 and -to or to
  return (
    quat(
      self.x * from + other.x * to,
      self.y * from + other.y * to,
      self.z * from + other.z * to,
      self.w * from + other.w * to
    )
  )
end

---@return number x
---@return number y
---@return number z
---@return number w
function Quat:unpack()
  return self.x, self.y, self.z, self.w
end

---@param a engine.Quat
---@param b any
---@return engine.Quat|engine.Vec3
local function multiply(a, b)
  if not (Quat.is(a) and (vec3.is(b) or Quat.is(b))) then
    refuse(a, "*", b)
  elseif vec3.is(b) then
    local x, y, z = a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x
    x, y, z = x * 2, y * 2, z * 2
    return (
      vec3(
        b.x + x * a.w + (a.y * z - a.z * y),
        b.y + y * a.w + (a.z * x - a.x * z),
        b.z + z * a.w + (a.x * y - a.y * x)
      )
    )
  end
  return (
    quat(
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z
    )
  )
end

ffi.metatype(quat --[[@as any]], {
  __index = Quat,
  __mul = multiply,
  __new = function(ctype, x, y, z, w)
    return (ffi.new(ctype, x or 0, y or 0, z or 0, w or 1))
  end,
  __eq = function(a, b)
    return Quat.is(a) and Quat.is(b) and a.x == b.x and a.y == b.y and a.z == b.z and a.w == b.w
  end,
  __tostring = function(a)
    return ("quat(%.7g, %.7g, %.7g, %.7g)"):format(a:unpack())
  end,
})

Quat.identity = quat(0, 0, 0, 1)

return quat
