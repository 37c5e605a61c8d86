-- FixedJoint, HingeJoint and SpringJoint.

local define = require("engine.features.physics.define")
local field = require("engine.scene.field")
local native = require("engine.native.physics")
local vec3 = require("engine.core.math.vec3")

---@class engine.JointRecord: engine.ComponentRecord
---@field joint? integer

local STRONGEST = 1e9

local connected = field.object({ tooltip = "With none, it is joined to the world" })
local anchor = field.vec3(vec3.zero, { unit = "m", tooltip = "In this object's space" })

---@param record engine.JointRecord
---@param world engine.PhysicsWorld
local function drop(record, world)
  native.destroy_joint(record.joint)
  world.joints[record.joint], record.joint = nil, nil
end

---@param kind "fixed"|"hinge"|"spring"
---@param description engine.ComponentDescription
local function define_joint(kind, description)
  local fields = description.fields
  fields.connected = connected
  fields.break_force =
    field.number(0, { min = 0, max = STRONGEST, unit = "N", tooltip = "At 0 it never breaks" })
  fields.collide =
    field.boolean(kind == "spring", { tooltip = "Whether the two bodies still collide" })

  ---@param record engine.JointRecord
  ---@param world engine.PhysicsWorld
  local function put(record, world)
    record.joint =
      native.put_joint(record.joint, world.handle, record.object._handle, kind, record.values)
    world.joints[record.joint] = record
  end
  define(description, put, drop)
end

define_joint("fixed", { name = "FixedJoint", icon = "link", fields = {} })

define_joint("hinge", {
  name = "HingeJoint",
  icon = "rotate_right",
  fields = {
    anchor = anchor,
    axis = field.vec3(vec3.up, { tooltip = "In this object's space" }),
    limited = field.boolean(false, { tooltip = "Keeps it between the two angles" }),
    min_angle = field.number(-math.pi / 2, { min = -math.pi, max = math.pi, angle = true }),
    max_angle = field.number(math.pi / 2, { min = -math.pi, max = math.pi, angle = true }),
    motor_speed = field.number(0, { min = -1000, max = 1000, unit = "rad/s" }),
    motor_torque = field.number(
      0,
      { min = 0, max = STRONGEST, unit = "N·m", tooltip = "At 0 there is no motor" }
    ),
  },
  properties = {
    angle = {
      type = "number",
      ---@param record engine.JointRecord
      ---@return any
      get = function(record)
        return native.joint_angle(record.joint or 0)
      end,
    },
  },
})

define_joint("spring", {
  name = "SpringJoint",
  icon = "waves",
  fields = {
    anchor = anchor,
    connected_anchor = field.vec3(
      vec3.zero,
      { unit = "m", tooltip = "In the connected object's space, or else the world's" }
    ),
    length = field.number(1, { min = 0, max = 1e5, unit = "m", tooltip = "At rest" }),
    stiffness = field.number(50, { min = 0, max = STRONGEST, unit = "N/m" }),
    damping = field.number(1, { min = 0, max = STRONGEST, unit = "N·s/m" }),
  },
})
