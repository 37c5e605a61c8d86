-- RigidBody and CharacterController: what moves an object, and how scripts push it.

local colliders = require("engine.features.physics.colliders")
local define = require("engine.features.physics.define")
local expect = require("engine.core.expect")
local field = require("engine.core.schema.field")
local log = require("engine.core.log")
local native = require("engine.native.physics")
local slots = require("engine.scene.slots")
local vec3 = require("engine.core.math.vec3")
local worlds = require("engine.features.physics.world")
local vector_of = require("engine.features.physics.vector_of")

---@class engine.BodyRecord: engine.ColliderRecord
---@field body? integer
---@field rival? engine.BodyRecord Another body on its object, which it waits for.
---@field pending? table<string, engine.Vec3> Velocities that were set while it was inactive.

local AXES = { "none", "x", "y", "z", "xy", "xz", "yz", "xyz" }
local NONE = {}
local VECTOR = field.vec3()

---@param record engine.BodyRecord
---@return engine.BodyRecord?
local function rival_of(record)
  for _, other in ipairs(slots.components_of(record.object)) do
    ---@cast other engine.BodyRecord
    if other.body and other ~= record then
      return other
    end
  end
end

---@param record engine.BodyRecord
local function report_rival(record)
  if record.active and not record.body then
    local message = "%s: the %s on '%s' does nothing while the object has another body"
    log.error(message:format(record.scene.path or "lluna", record.type.name, record.object.name))
  end
end

---@param record engine.BodyRecord
---@param world engine.PhysicsWorld
local function put(record, world)
  record.rival = rival_of(record)
  if record.rival then
    -- Swapping one for the other, in either order, is no mistake.
    worlds.later(world, report_rival, record)
    return
  end

  if record.type.name == "CharacterController" then
    colliders.put(record, world)
  end
  record.body = native.put_body(
    record.body,
    world.handle,
    record.object._handle,
    record.values,
    record.collider
  )
  for kind, amount in pairs(record.pending or NONE) do
    native.push(record.body, kind, amount)
  end
  record.pending = nil
end

---@param record engine.BodyRecord
---@param world engine.PhysicsWorld
local function drop(record, world)
  if not record.body then
    return
  end
  colliders.drop(record, world)
  native.destroy_body(record.body)
  record.body = nil
  for _, other in ipairs(slots.components_of(record.object)) do
    ---@cast other engine.BodyRecord
    if other.rival and other.active then
      put(other, world)
    end
  end
end

---@param name string Of a vector in the body's state.
---@return fun(record: engine.BodyRecord): engine.Vec3
local function getter(name)
  return function(record)
    if record.body then
      return vector_of(native.state(record.body)[name])
    end
    return (record.pending or NONE)[name] or vec3.zero
  end
end

--- A velocity that is set while the body is inactive waits for it to be active.
---@param name "velocity"|"angular_velocity"
---@return fun(record: engine.BodyRecord, value: engine.Vec3)
local function setter(name)
  return function(record, value)
    local checked, problem = VECTOR:check(value)
    if not checked then
      error(("%s.%s %s"):format(record.type.name, name, problem), 0)
    elseif not record.scene._game then
      error(("%s.%s can be set only while a game is running"):format(record.type.name, name), 0)
    elseif record.body then
      native.push(record.body, name, checked)
    else
      record.pending = record.pending or {}
      record.pending[name] = checked
    end
  end
end

---@param kind "force"|"torque"|"impulse"|"angular_impulse"
---@return fun(record: engine.BodyRecord, amount: engine.Vec3, point?: engine.Vec3)
local function pusher(kind)
  local what = "the " .. kind:gsub("_", " ")
  return function(record, amount, point)
    expect(what, "vec3", amount)
    if record.body then
      native.push(record.body, kind, amount, point and expect("the point", "vec3", point))
    end
  end
end

local velocity = { type = "engine.Vec3", get = getter("velocity"), set = setter("velocity") }

---@return engine.Field
local function gravity_scale()
  return field.number(1, { min = -1000, max = 1000, step = 0.1 })
end

---@return engine.Field
local function interpolate()
  return field.boolean(true, { advanced = true, tooltip = "Shows it smoothly between fixed steps" })
end

define({
  name = "RigidBody",
  icon = "sports_basketball",
  only_one = "bodies",
  rival_is_error = true,
  fields = {
    motion = field.enum("dynamic", { "dynamic", "kinematic", "static" }, {
      tooltip = "Physics moves a dynamic body, and scripts move a kinematic one",
    }),
    mass = field.number(1, { min = 0.0001, max = 1e9, unit = "kg" }),
    gravity_scale = gravity_scale(),
    linear_damping = field.number(
      0,
      { min = 0, max = 1, tooltip = "The share of speed lost in a second" }
    ),
    angular_damping = field.number(
      0.05,
      { min = 0, max = 1, tooltip = "The share of spin lost in a second" }
    ),
    lock_position = field.enum(
      "none",
      AXES,
      { tooltip = "World axes that it does not move along" }
    ),
    lock_rotation = field.enum(
      "none",
      AXES,
      { tooltip = "World axes that it does not turn about" }
    ),
    continuous = field.boolean(
      true,
      { advanced = true, tooltip = "Keeps it from passing through things at speed" }
    ),
    can_sleep = field.boolean(true, { advanced = true, tooltip = "At rest, it takes little time" }),
    interpolate = interpolate(),
  },
  methods = {
    add_force = pusher("force"),
    add_torque = pusher("torque"),
    add_impulse = pusher("impulse"),
    add_angular_impulse = pusher("angular_impulse"),
  },
  properties = {
    velocity = velocity,
    angular_velocity = {
      type = "engine.Vec3",
      get = getter("angular_velocity"),
      set = setter("angular_velocity"),
    },
    sleeping = {
      type = "boolean",
      ---@param record engine.BodyRecord
      ---@return any
      get = function(record)
        return record.body ~= nil and native.state(record.body).sleeping
      end,
    },
  },
}, put, drop)

---@param record engine.BodyRecord
---@return engine.Object?
local function ground_of(record)
  local ground = record.body and native.state(record.body).ground or 0
  return ground ~= 0 and slots.object_at(tonumber(ground)) or nil
end

define({
  name = "CharacterController",
  icon = "directions_walk",
  only_one = "bodies",
  rival_is_error = true,
  fields = {
    radius = colliders.length_field(0.5),
    height = colliders.length_field(2, "From its feet to the top of its head"),
    center = field.vec3(vec3.zero, { unit = "m" }),
    max_slope = field.number(math.rad(45), { min = 0, max = math.rad(89), angle = true }),
    step_height = field.number(0.3, { min = 0, max = 100, unit = "m" }),
    gravity_scale = gravity_scale(),
    push_force = field.number(
      300,
      { min = 0, max = 1e9, unit = "N", tooltip = "On dynamic bodies in its way" }
    ),
    interpolate = interpolate(),
  },
  methods = {
    ---@param record engine.BodyRecord
    ---@param wanted engine.Vec3
    walk = function(record, wanted)
      expect("the velocity", "vec3", wanted)
      velocity.set(record, vec3(wanted.x, velocity.get(record).y, wanted.z))
    end,
    ---@param record engine.BodyRecord
    ---@param speed number
    jump = function(record, speed)
      local now = velocity.get(record)
      velocity.set(record, vec3(now.x, expect("the speed", "number", speed), now.z))
    end,
  },
  properties = {
    velocity = velocity,
    real_velocity = { type = "engine.Vec3", get = getter("real_velocity") },
    ground_normal = { type = "engine.Vec3", get = getter("ground_normal") },
    ground = { get = ground_of },
    grounded = {
      type = "boolean",
      ---@param record engine.BodyRecord
      ---@return boolean
      get = function(record)
        return ground_of(record) ~= nil
      end,
    },
  },
}, put, drop)
