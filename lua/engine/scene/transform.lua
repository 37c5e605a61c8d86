-- What scripts can do with a transform. The same code serves games and documents: every change
-- goes through the writer.

local Schema = require("engine.core.schema")
local expect = require("engine.core.expect")
local ffi = require("ffi")
local field = require("engine.core.schema.field")
local guard_methods = require("engine.core.methods")
local mat4 = require("engine.core.math.mat4")
local members = require("engine.core.members")
local native = require("engine.native.scene")
local proxy_types = require("engine.scene.proxy_types")
local quat = require("engine.core.math.quat")
local slots = require("engine.scene.slots")
local vec3 = require("engine.core.math.vec3")
local vec4 = require("engine.core.math.vec4")

---@class engine.Transform
---@field position engine.Vec3 Relative to the parent, as are `rotation` and `scale`.
---@field rotation engine.Quat
---@field scale engine.Vec3
---@field world_position engine.Vec3
---@field world_rotation engine.Quat
---@field world_scale engine.Vec3 Read-only.
---@field world_matrix engine.Mat4 From its own space to the world. Read-only.
---@field forward engine.Vec3 Its -Z in the world, of length 1. Read-only, as are `right` and `up`.
---@field right engine.Vec3
---@field up engine.Vec3
---@field object engine.Object
---@field alive boolean
---@field _handle number
---@field _index integer
local Transform = {}

local transform = {}

transform.schema = Schema.new("Transform", {
  position = field.vec3(vec3.zero, { unit = "m" }),
  rotation = field.quat(),
  scale = field.vec3(vec3.one),
})

--- An object's local axes and origin in the world.
---@param handle number
---@return engine.Vec3 x
---@return engine.Vec3 y
---@return engine.Vec3 z
---@return engine.Vec3 origin
local function frame_of(handle)
  local m = native.world_matrix(handle)
  return (vec3(m[0], m[1], m[2])),
    vec3(m[4], m[5], m[6]),
    vec3(m[8], m[9], m[10]),
    vec3(m[12], m[13], m[14])
end

---@param handle number
---@param value engine.Vec3
---@param is_point boolean
---@return engine.Vec3
local function from_world(handle, value, is_point)
  local x, y, z, origin = frame_of(handle)
  local volume = x:dot(y:cross(z))
  if volume == 0 then
    error(("'%s' has a scale of zero"):format(native.name(handle)), 0)
  end
  local offset = is_point and value - origin or value
  return vec3(offset:dot(y:cross(z)), offset:dot(z:cross(x)), offset:dot(x:cross(y))) / volume
end

---@param self engine.Transform
---@return engine.NativePose
local function world_pose(self)
  if native.is_top(self._handle) then
    return native.pose(self._handle)
  end
  local root = slots.scenes[slots.index_of(self)]._root
  return native.pose_under(self._handle, root)
end

--- A pose whose rotation, and the signs of whose scale, are those in the world.
---@param self engine.Transform
---@return engine.NativePose
local function world_orientation(self)
  if native.is_top(self._handle) then
    return native.pose(self._handle)
  end
  return native.world_orientation(self._handle)
end

---@param pose engine.NativePose
---@return engine.Quat
local function rotation_of(pose)
  return (quat(pose.rotation[0], pose.rotation[1], pose.rotation[2], pose.rotation[3]))
end

--- 1 or -1 for each axis of a pose: whether its scale turns that axis round. -0 does.
---@param pose engine.NativePose
---@return engine.Vec3
local function signs_of(pose)
  local x, y, z = pose.scale[0], pose.scale[1], pose.scale[2]
  return (vec3(1 / x < 0 and -1 or 1, 1 / y < 0 and -1 or 1, 1 / z < 0 and -1 or 1))
end

--- The half turn that does to Y and Z what a pose's negative scales do; nil if they do nothing.
---@param pose engine.NativePose
---@return engine.Quat?
local function half_turn_of(pose)
  local signs = signs_of(pose)
  if signs.y < 0 then
    return (signs.z < 0 and quat(1, 0, 0, 0) or quat(0, 0, 1, 0))
  end
  return signs.z < 0 and quat(0, 1, 0, 0) or nil
end

--- The rotation of what looks along a transform's `forward`, with its `up` on top.
---@param self engine.Transform
---@return engine.Quat
function transform.view_rotation(self)
  local pose = world_orientation(self)
  local rotation, half_turn = rotation_of(pose), half_turn_of(pose)
  return half_turn and rotation * half_turn or rotation
end

---@param self engine.Transform
---@param direction engine.Vec3
---@return engine.Vec3
local function direction_to_world(self, direction)
  local pose = world_orientation(self)
  return (rotation_of(pose) * (direction * signs_of(pose)))
end

---@param self engine.Transform
---@return number
local function parent_of(self)
  slots.index_of(self)
  return native.parent(self._handle) --[[@as number]]
end

--- Turns about one of its own axes.
---@param axis engine.Vec3
---@param angle number
function Transform:rotate(axis, angle)
  expect("the axis", "vec3", axis)
  self.rotation = self.rotation * quat.axis_angle(axis, expect("the angle", "number", angle))
end

--- Aims -Z along a world direction. A direction of zero changes nothing.
---@param direction engine.Vec3
---@param up? engine.Vec3
function Transform:look_along(direction, up)
  if expect("the direction", "vec3", direction) ~= vec3.zero then
    local rotation = quat.look(direction, up and expect("up", "vec3", up))
    local half_turn = half_turn_of(native.pose(self._handle))
    self.world_rotation = half_turn and rotation * half_turn or rotation
  end
end

--- Aims -Z at a world point.
---@param point engine.Vec3
---@param up? engine.Vec3
function Transform:look_at(point, up)
  self:look_along(expect("the point", "vec3", point) - self.world_position, up)
end

---@param point engine.Vec3
---@return engine.Vec3
function Transform:point_to_world(point)
  expect("the point", "vec3", point)
  local x, y, z, origin = frame_of(self._handle)
  return x * point.x + y * point.y + z * point.z + origin
end

---@param point engine.Vec3
---@return engine.Vec3
function Transform:point_from_world(point)
  expect("the point", "vec3", point)
  return from_world(self._handle, point, true)
end

--- A vector is turned and scaled, but not moved.
---@param vector engine.Vec3
---@return engine.Vec3
function Transform:vector_to_world(vector)
  expect("the vector", "vec3", vector)
  local x, y, z = frame_of(self._handle)
  return x * vector.x + y * vector.y + z * vector.z
end

---@param vector engine.Vec3
---@return engine.Vec3
function Transform:vector_from_world(vector)
  expect("the vector", "vec3", vector)
  return from_world(self._handle, vector, false)
end

--- A direction is turned and mirrored, and keeps its length.
---@param direction engine.Vec3
---@return engine.Vec3
function Transform:direction_to_world(direction)
  expect("the direction", "vec3", direction)
  return (direction_to_world(self, direction))
end

---@param direction engine.Vec3
---@return engine.Vec3
function Transform:direction_from_world(direction)
  expect("the direction", "vec3", direction)
  local pose = world_orientation(self)
  return rotation_of(pose):inverse() * direction * signs_of(pose)
end

---@param point engine.Vec3
---@return engine.Vec3
function Transform:point_to_parent(point)
  expect("the point", "vec3", point)
  return self:vector_to_parent(point) + self.position
end

---@param point engine.Vec3
---@return engine.Vec3
function Transform:point_from_parent(point)
  expect("the point", "vec3", point)
  return self:vector_from_parent(point - self.position)
end

---@param vector engine.Vec3
---@return engine.Vec3
function Transform:vector_to_parent(vector)
  expect("the vector", "vec3", vector)
  return self.rotation * (vector * self.scale)
end

---@param vector engine.Vec3
---@return engine.Vec3
function Transform:vector_from_parent(vector)
  expect("the vector", "vec3", vector)
  return self.rotation:inverse() * vector / self.scale
end

---@param direction engine.Vec3
---@return engine.Vec3
function Transform:direction_to_parent(direction)
  expect("the direction", "vec3", direction)
  return self.rotation * (direction * signs_of(native.pose(self._handle)))
end

---@param direction engine.Vec3
---@return engine.Vec3
function Transform:direction_from_parent(direction)
  expect("the direction", "vec3", direction)
  return self.rotation:inverse() * direction * signs_of(native.pose(self._handle))
end

guard_methods("transform", Transform, proxy_types.is_transform)

---@type table<string, fun(self: engine.Transform): any>
local DERIVED = {
  alive = function(self)
    return native.alive(self._handle)
  end,
  object = function(self)
    return slots.objects[slots.index_of(self)]
  end,
  world_position = function(self)
    if native.is_top(self._handle) then
      local position = native.pose(self._handle).position
      return (vec3(position[0], position[1], position[2]))
    end
    local matrix = native.world_matrix(self._handle)
    return (vec3(matrix[12], matrix[13], matrix[14]))
  end,
  world_rotation = function(self)
    return rotation_of(world_orientation(self))
  end,
  world_scale = function(self)
    local scale = world_pose(self).scale
    return (vec3(scale[0], scale[1], scale[2]))
  end,
  world_matrix = function(self)
    local m = native.world_matrix(self._handle)
    local x, y = vec4(m[0], m[1], m[2], m[3]), vec4(m[4], m[5], m[6], m[7])
    return (mat4(x, y, vec4(m[8], m[9], m[10], m[11]), vec4(m[12], m[13], m[14], m[15])))
  end,
  forward = function(self)
    return (direction_to_world(self, vec3.forward))
  end,
  right = function(self)
    return (direction_to_world(self, vec3.right))
  end,
  up = function(self)
    return (direction_to_world(self, vec3.up))
  end,
}

--- Gives a writer's transform type its members.
---@param writer engine.Writer
function transform.bind(writer)
  local getters = { position = writer.position, rotation = writer.rotation, scale = writer.scale }
  for name, getter in pairs(DERIVED) do
    getters[name] = getter
  end

  local set_position, set_rotation = writer.set_position, writer.set_rotation
  local metatable = members.metatable("a transform", Transform, getters, {
    position = function(self, value)
      set_position(self, expect("position", "vec3", value))
    end,
    rotation = function(self, value)
      set_rotation(self, expect("rotation", "quat", value))
    end,
    scale = function(self, value)
      writer.set_scale(self, expect("scale", "vec3", value))
    end,
    world_position = function(self, value)
      expect("world_position", "vec3", value)
      local is_top = native.is_top(self._handle)
      set_position(self, is_top and value or from_world(parent_of(self), value, true))
    end,
    world_rotation = function(self, value)
      expect("world_rotation", "quat", value)
      if not native.is_top(self._handle) then
        value = quat(native.local_rotation(self._handle, value))
      end
      set_rotation(self, value)
    end,
  })
  metatable.__tostring = function(self)
    return self.alive and "transform of " .. tostring(self.object) or "destroyed transform"
  end
  ffi.metatype(writer.proxy_types.transform, metatable)
end

return transform
