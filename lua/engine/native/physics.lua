-- Native physics, with handles as Lua numbers. The `put` functions make a thing if its handle is
-- nil, and set it either way.

local jobs = require("engine.native.jobs")
local library = require("engine.native.library")

local C, check, created = library.C, library.check, library.created

local physics = {}

---@param prefix string
---@param names string
---@return table<string, integer>
local function constants(prefix, names)
  local by_name = {}
  for name in names:gmatch("%S+") do
    by_name[name] = C[prefix .. name:upper()]
  end
  return by_name
end

local MOTIONS = constants("LL_MOTION_", "dynamic kinematic static character")
local SHAPES = constants("LL_SHAPE_", "point box sphere capsule hull mesh")
local JOINTS = constants("LL_JOINT_", "fixed hinge spring")
local PUSHES =
  constants("LL_PUSH_", "velocity angular_velocity force torque impulse angular_impulse")
local PHASES =
  { [C.LL_CONTACT_ENTER] = "enter", [C.LL_CONTACT_STAY] = "stay", [C.LL_CONTACT_EXIT] = "exit" }

local vector, point = library.new("float[3]"), library.new("float[3]")
local body_desc, state = library.new("ll_body_desc"), library.new("ll_body_state")
local collider_desc, joint_desc = library.new("ll_collider_desc"), library.new("ll_joint_desc")
local query = library.new("ll_query")
local hits, hit_count = library.new("const ll_hit *[1]"), library.new("uint32_t[1]")

--- Beyond any use, and well within a float.
local GREATEST = 1e30

---@param numbers number[]
---@param value engine.Vec3
---@return number[] numbers
local function store(numbers, value)
  numbers[0], numbers[1], numbers[2] = value.x, value.y, value.z
  return numbers
end

local ZERO = { x = 0, y = 0, z = 0 }

--- Stores a field's value, which is finite but may be too great for a float.
---@param numbers number[]
---@param value? engine.Vec3
local function store_field(numbers, value)
  value = value or ZERO
  numbers[0] = math.max(-GREATEST, math.min(value.x, GREATEST))
  numbers[1] = math.max(-GREATEST, math.min(value.y, GREATEST))
  numbers[2] = math.max(-GREATEST, math.min(value.z, GREATEST))
end

---@param scene integer
---@param iterations integer
---@return integer
function physics.create(scene, iterations)
  local world = created(C.ll_physics_create(scene))
  check(C.ll_physics_set_iterations(world, iterations))
  return world
end

---@type fun(world: integer)
physics.destroy = C.ll_physics_destroy
---@type fun(body: integer)
physics.destroy_body = C.ll_body_destroy
---@type fun(collider: integer)
physics.destroy_collider = C.ll_collider_destroy
---@type fun(joint: integer)
physics.destroy_joint = C.ll_joint_destroy
---@type fun(joint: integer): number
physics.joint_angle = C.ll_joint_angle
---@type fun(object: number, stays: boolean)
physics.listen = C.ll_physics_listen

---@param world integer
---@param gravity engine.Vec3
function physics.set_gravity(world, gravity)
  store_field(vector, gravity)
  check(C.ll_physics_set_gravity(world, vector))
end

---@param world integer
---@param first integer
---@param second integer
---@param meet boolean
function physics.set_layers_meet(world, first, second, meet)
  check(C.ll_physics_set_layers_meet(world, first, second, meet))
end

---@param world integer
---@param seconds number
---@param owed number
function physics.begin_frame(world, seconds, owed)
  check(C.ll_physics_begin_frame(world, seconds, owed))
end

---@param world integer
---@param seconds number
function physics.show_riders(world, seconds)
  check(C.ll_physics_show_riders(world, seconds))
end

---@param world integer
function physics.begin_step(world)
  check(C.ll_physics_begin_step(world))
end

---@param world integer
---@param fraction number
function physics.blend(world, fraction)
  check(C.ll_physics_blend(world, fraction))
end

--- Returns an ll_physics_report, valid until the next step.
---@param world integer
---@param seconds number
---@return any
function physics.step(world, seconds)
  check(C.ll_physics_step(world, seconds))
  return (C.ll_physics_last_report(world))
end

---@param event any An ll_contact_event.
---@return "enter"|"stay"|"exit"
function physics.phase(event)
  return PHASES[event.phase]
end

---@param locks boolean[]
---@param axes? string Such as "xz".
local function store_locks(locks, axes)
  axes = axes or ""
  locks[0], locks[1], locks[2] = axes:find("x") ~= nil, axes:find("y") ~= nil, axes:find("z") ~= nil
end

---@param body integer?
---@param world integer
---@param object number
---@param values table The fields of a RigidBody, or of a CharacterController.
---@param capsule? integer A character's collider.
---@return integer body
function physics.put_body(body, world, object, values, capsule)
  local desc = body_desc
  desc.motion, desc.capsule = MOTIONS[values.motion or "character"], capsule or 0
  desc.mass, desc.gravity_scale = values.mass or 0, values.gravity_scale
  desc.linear_damping, desc.angular_damping =
    values.linear_damping or 0, values.angular_damping or 0
  desc.continuous, desc.can_sleep = values.continuous or false, values.can_sleep or false
  desc.interpolate = values.interpolate
  desc.max_slope, desc.step_height = values.max_slope or 0, values.step_height or 0
  desc.push_force = values.push_force or 0
  store_locks(desc.lock_position, values.lock_position)
  store_locks(desc.lock_rotation, values.lock_rotation)
  if body then
    check(C.ll_body_set(body, desc))
  end
  return body or created(C.ll_body_create(world, object, desc))
end

---@param body integer
---@param kind "velocity"|"angular_velocity"|"force"|"torque"|"impulse"|"angular_impulse"
---@param amount engine.Vec3
---@param at? engine.Vec3
function physics.push(body, kind, amount, at)
  check(C.ll_body_push(body, PUSHES[kind], store(vector, amount), at and store(point, at) or nil))
end

--- An ll_body_state, to be read at once.
---@param body integer
---@return any
function physics.state(body)
  check(C.ll_body_get(body, state))
  return state
end

---@class engine.NativeShape
---@field kind "point"|"box"|"sphere"|"capsule"|"hull"|"mesh"
---@field size engine.Vec3
---@field mesh? integer

---@param collider integer?
---@param world integer
---@param object number
---@param values table A collider's fields.
---@param shape engine.NativeShape
---@param layer integer
---@return integer collider
function physics.put_collider(collider, world, object, values, shape, layer)
  local desc = collider_desc
  desc.shape.kind, desc.mesh, desc.layer = SHAPES[shape.kind], shape.mesh or 0, layer
  desc.friction, desc.bounce = values.friction or 0, values.bounce or 0
  desc.trigger = values.trigger or false
  store_field(desc.shape.size, shape.size)
  store_field(desc.center, values.center)
  if collider then
    check(C.ll_collider_set(collider, desc))
  end
  return collider or created(C.ll_collider_create(world, object, desc))
end

--- Starts the slow part of making colliders of a mesh. Nil if there is nothing to wait for.
---@param mesh integer
---@param kind "hull"|"mesh"
---@return engine.Job?
function physics.prepare_collider(mesh, kind)
  local job = C.ll_collider_prepare(mesh, SHAPES[kind])
  return job ~= 0 and jobs.started(job) or nil
end

---@param joint integer?
---@param world integer
---@param object number
---@param kind "fixed"|"hinge"|"spring"
---@param values table A joint's fields.
---@return integer joint
function physics.put_joint(joint, world, object, kind, values)
  local desc = joint_desc
  desc.kind, desc.connected = JOINTS[kind], values.connected and values.connected._handle or 0
  desc.break_force, desc.collide = values.break_force, values.collide
  desc.limited = values.limited or false
  desc.min_angle, desc.max_angle = values.min_angle or 0, values.max_angle or 0
  desc.motor_speed, desc.motor_torque = values.motor_speed or 0, values.motor_torque or 0
  desc.length, desc.stiffness = values.length or 0, values.stiffness or 0
  desc.damping = values.damping or 0
  store_field(desc.anchor, values.anchor)
  store_field(desc.axis, values.axis)
  store_field(desc.connected_anchor, values.connected_anchor)
  if joint then
    check(C.ll_joint_set(joint, desc))
  end
  return joint or created(C.ll_joint_create(world, object, desc))
end

---@class engine.NativeQuery
---@field shape engine.NativeShape
---@field position engine.Vec3
---@field rotation engine.Quat
---@field direction engine.Vec3
---@field distance number 0 for an overlap.
---@field layers integer
---@field ignored number
---@field triggers boolean
---@field all boolean

--- Returns ll_hits from index 0, to be read at once, and their count.
---@param world integer
---@param asked engine.NativeQuery
---@return any hits
---@return integer count
function physics.query(world, asked)
  query.shape.kind, query.distance = SHAPES[asked.shape.kind], asked.distance
  query.layers, query.ignored = asked.layers, asked.ignored
  query.triggers, query.all = asked.triggers, asked.all
  query.rotation[0], query.rotation[1], query.rotation[2], query.rotation[3] =
    asked.rotation:unpack()
  store(query.shape.size, asked.shape.size)
  store(query.position, asked.position)
  store(query.direction, asked.direction)
  check(C.ll_physics_query(world, query, hits, hit_count))
  return hits[0], hit_count[0]
end

return physics
