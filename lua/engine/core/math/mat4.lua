-- An immutable 4x4 matrix, held as four columns. `a * b` applies `b` and then `a`.

local ffi = require("ffi")
local vec3 = require("engine.core.math.vec3")
local vec4 = require("engine.core.math.vec4")

ffi.cdef("struct mat4 { const struct vec4 _x, _y, _z, _w; };")

---@class engine.Mat4
---@field package _x engine.Vec4
---@field package _y engine.Vec4
---@field package _z engine.Vec4
---@field package _w engine.Vec4
---@operator mul(engine.Mat4): engine.Mat4
---@operator mul(engine.Vec4): engine.Vec4
---@operator mul(engine.Vec3): engine.Vec3
local Mat4 = {}

---@class engine.Mat4Type
---@field identity engine.Mat4
---@field is fun(value: any): boolean
---@overload fun(x: engine.Vec4, y: engine.Vec4, z: engine.Vec4, w: engine.Vec4): engine.Mat4
local mat4 = ffi.typeof("struct mat4") --[[@as any]]

---@param value any
---@return boolean
function Mat4.is(value)
  return (
    ffi.istype(mat4 --[[@as any]], value)
  )
end

--- Copies, because a member of a struct does not keep the struct alive.
---@return engine.Vec4 x
---@return engine.Vec4 y
---@return engine.Vec4 z
---@return engine.Vec4 w
function Mat4:columns()
  return (vec4(self._x:unpack())),
    vec4(self._y:unpack()),
    vec4(self._z:unpack()),
    vec4(self._w:unpack())
end

---@param column engine.Vec4
---@return engine.Vec3 top
---@return number bottom
local function split(column)
  return vec3(column.x, column.y, column.z), column.w
end

--- The matrix that undoes this one. Raises if none does.
---@return engine.Mat4
function Mat4:inverse()
  local a, x = split(self._x)
  local b, y = split(self._y)
  local c, z = split(self._z)
  local d, w = split(self._w)
  local s, t, u, v = a:cross(b), c:cross(d), a * y - b * x, c * w - d * z
  local determinant = s:dot(v) + t:dot(u)
  if determinant == 0 then
    error("the matrix has no inverse", 0)
  end

  local first, second = b:cross(v) + t * y, v:cross(a) - t * x
  local third, fourth = d:cross(u) + s * w, u:cross(c) - s * z
  return (
    mat4(
      vec4(first.x, second.x, third.x, fourth.x) / determinant,
      vec4(first.y, second.y, third.y, fourth.y) / determinant,
      vec4(first.z, second.z, third.z, fourth.z) / determinant,
      vec4(-b:dot(t), a:dot(t), -d:dot(s), c:dot(s)) / determinant
    )
  )
end

---@param a engine.Mat4
---@param b engine.Vec4
---@return engine.Vec4
local function apply(a, b)
  return a._x * b.x + a._y * b.y + a._z * b.z + a._w * b.w
end

ffi.metatype(mat4 --[[@as any]], {
  __index = Mat4,
  -- A vec3 is a point, and is divided by the w that comes out.
  __mul = function(a, b)
    if Mat4.is(b) then
      return (mat4(apply(a, b._x), apply(a, b._y), apply(a, b._z), apply(a, b._w)))
    elseif vec3.is(b) then
      local point, w = split(apply(a, vec4(b.x, b.y, b.z, 1)))
      return point / w
    end
    return apply(a, b)
  end,
  __eq = function(a, b)
    local both = Mat4.is(a) and Mat4.is(b)
    return both and a._x == b._x and a._y == b._y and a._z == b._z and a._w == b._w
  end,
  __tostring = function(a)
    return ("mat4(%s, %s, %s, %s)"):format(a:columns())
  end,
})

Mat4.identity = mat4(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(0, 0, 0, 1))

return mat4
