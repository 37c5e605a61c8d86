local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, step = engine.vec3, engine.quat, support.step

local Z = vec3(0, 0, 1)

describe("a joint", function()
  local spec

  before_each(function()
    spec = select(2, support.start())
  end)
  after_each(support.stop)

  --- Runs for a while, and returns the mean time between the moments that `value` rises through 0.
  local function period_of(value)
    local crossings, before = {}, value()
    for frame = 1, 600 do
      step()
      local now = value()
      crossings[#crossings + 1] = before < 0 and now >= 0 and frame / 60 or nil
      before = now
    end
    return (crossings[#crossings] - crossings[1]) / (#crossings - 1)
  end

  it("that is fixed makes two bodies move as one", function()
    local first, a = support.body("Box", vec3.zero, { gravity_scale = 0 })
    local second, b = support.body("Box", vec3(2, 0, 0), { gravity_scale = 0 })
    b.rotation = quat.euler(0, 0.5, 0)
    first.object:add("FixedJoint", { connected = second.object })
    first:add_impulse(vec3(0, 2, 0))
    step(120)
    near(vec3(1, 2, 0), (a.position + b.position) / 2, 0.01)
    near(vec3(2, 0, 0), a:point_from_world(b.position), 0.01)
    near(1, math.abs((a.rotation * quat.euler(0, 0.5, 0)):dot(b.rotation)))
  end)

  it("holds less than its break force, and breaks under more", function()
    local body, transform = support.body("Box", vec3.zero, { mass = 9 })
    local joint = body.object:add("FixedJoint", { break_force = 100 })
    body.object:add("Ear")
    step(60)
    near(vec3.zero, transform.position, 0.001)
    body.mass = 11
    step(60)
    assert.same({ "Box broke FixedJoint" }, spec.heard)
    assert.is_false(joint.enabled)
    assert.is_true(transform.position.y < -4)
  end)

  it("that is a hinge swings with a pendulum's period", function()
    local bob, transform = support.body(
      "Sphere",
      vec3(0, -2, 0),
      { angular_damping = 0 },
      { radius = 0.05 }
    )
    bob.object:add("HingeJoint", { anchor = vec3(0, 2, 0), axis = Z })
    bob.velocity = vec3(0.5, 0, 1)
    local period = period_of(function()
      return transform.position.x
    end)
    near(2 * math.pi * math.sqrt(2 / 10), period, 0.02)
    near(2, transform.position:length(), 0.005)
    near(0, transform.position.z, 0.005)
  end)

  it("that is a hinge is driven by its motor as far as its limit", function()
    local frame = support.body("Box", vec3(0, 0, 0), { motion = "static" })
    local door, transform = support.body("Box", vec3(0.5, 0, 0))
    local hinge = door.object:add("HingeJoint", {
      connected = frame.object,
      anchor = vec3(-0.5, 0, 0),
      motor_speed = 1,
      motor_torque = 100,
      limited = true,
      min_angle = -0.3,
      max_angle = 1.2,
    })
    step(30)
    near(vec3(0, 1, 0), door.angular_velocity, 0.02)
    near(0.5, hinge.angle, 0.02)
    step(90)
    near(1.2, hinge.angle, 0.02)
    near(quat.axis_angle(vec3.up, 1.2), transform.rotation, 0.02)

    -- A new shape must not move the hinge's zero.
    door.object:get("BoxCollider").center = vec3(0.2, 0, 0)
    hinge.motor_speed = -2
    step(90)
    near(-0.3, hinge.angle, 0.02)
    near(quat.axis_angle(vec3.up, -0.3), transform.rotation, 0.02)
  end)

  it("that is a spring stretches by Hooke's law, and swings at its period", function()
    local body, transform = support.body("Sphere", vec3(0, -1, 0), { mass = 2 })
    local spring = body.object:add("SpringJoint", { length = 1, stiffness = 40, damping = 0 })
    local period = period_of(function()
      return transform.position.y + 1.5
    end)
    near(2 * math.pi * math.sqrt(2 / 40), period, 0.02)
    spring.damping = 10
    step(300)
    near(vec3(0, -1 - 2 * 10 / 40, 0), transform.position, 0.005)

    spring.stiffness = 1e9
    step(60)
    near(vec3(0, -1, 0), transform.position, 0.005)
  end)

  it("follows a connected object that has no body, and is slack once that is gone", function()
    local hook = support.object("Hook", vec3(0, 1, 0))
    local body, transform = support.body("Sphere", vec3.zero)
    body.object:add("FixedJoint", { connected = hook })
    step(200)
    hook.transform.position = vec3(1, 1, 0)
    step(60)
    near(vec3(1, 0, 0), transform.position, 0.01)
    hook:destroy()
    step(31)
    near(-5, body.velocity.y, 0.05)
  end)

  it("drags a sleeper after a kinematic body", function()
    local crane, moved = support.body("Box", vec3(0, 3, 0), { motion = "kinematic" })
    local load, transform = support.body("Sphere", vec3.zero)
    load.object:add("FixedJoint", { connected = crane.object })
    step(200)
    assert.is_true(load.sleeping)
    moved.position = vec3(0.5, 3, 0)
    step(60)
    near(vec3(0.5, 0, 0), transform.position, 0.01)
  end)

  it("holds a chain of ten together", function()
    local above, last
    for link = 1, 10 do
      local body, transform = support.body(
        "Sphere",
        vec3(link, 0, 0),
        { linear_damping = 0.7 },
        { radius = 0.3 }
      )
      body.object:add("HingeJoint", { connected = above, anchor = vec3(-1, 0, 0), axis = Z })
      above, last = body.object, transform
    end
    step(900)
    near(vec3(0, -10, 0), last.position, 0.1)
  end)
end)
