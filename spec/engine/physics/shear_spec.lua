local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, step = engine.vec3, engine.quat, support.step

local STRETCHES = { vec3(3, 1, 1), vec3(-3, 1, 2), vec3(0.5, -2, -1) }
local DOWN = -vec3.up

--- An object that is turned inside a stretched one.
local function sheared(stretch, position)
  local outer = support.object("Outer", position or vec3.zero)
  outer.transform.scale = stretch
  local object = support.object("Sheared", vec3.zero, outer)
  object.transform.rotation = quat.euler(0.2, 0.4, 0.5)
  return object
end

--- The height of the lowest corner of an object's unit cube, as it is drawn.
local function lowest_corner(transform)
  local lowest = math.huge
  for corner = 0, 7 do
    local point = vec3(corner % 2, math.floor(corner / 2) % 2, math.floor(corner / 4))
    lowest = math.min(lowest, transform:point_to_world(point - vec3.one / 2).y)
  end
  return lowest
end

describe("a sheared collider", function()
  before_each(function()
    support.start()
  end)
  after_each(support.stop)

  for _, kind in ipairs({ "Box", "Convex", "Mesh" }) do
    local function add(object, center)
      local mesh = kind ~= "Box" and "builtin:cube" or nil
      return object:add(kind .. "Collider", { mesh = mesh, center = center })
    end

    it("is where it is drawn for rays, sweeps and overlaps, as a " .. kind, function()
      for index, stretch in ipairs(STRETCHES) do
        local object = sheared(stretch, vec3(0, 0, 50 * index))
        local transform, center = object.transform, vec3(0.3, -1, 2)
        transform.scale, transform.position = vec3(4, 1, -2), vec3(1, 2, 3)
        if index == 2 then
          object.parent:add("RigidBody", { motion = "static" })
        end
        add(object, center)

        local function drawn(x, z)
          return transform:point_to_world(center + vec3(x, 0.5, z))
        end
        local point = drawn(0.2, -0.1)
        local normal = (drawn(1, -0.1) - point):cross(drawn(0.2, 1) - point):normalized()
        normal = normal:dot(point - transform:point_to_world(center)) < 0 and -normal or normal
        local ray = engine.physics.raycast(point + normal * 5, -normal)
        near(point, ray.point, 0.005)
        near(normal, ray.normal, 0.005)
        local ball = { radius = 0.1 }
        near(4.9, engine.physics.sweep(ball, point + normal * 5, -normal).distance, 0.005)
        assert.equal(1, #engine.physics.overlap(ball, point + normal * 0.09))
        assert.equal(0, #engine.physics.overlap(ball, point + normal * 0.11))
      end
    end)

    it("is hit exactly by a ray that skims it, or nears an edge, as a " .. kind, function()
      local object = sheared(STRETCHES[2])
      add(object)
      local function drawn(x, y, z)
        return object.transform:point_to_world(vec3(x, y, z))
      end
      local function cast(from, to)
        return engine.physics.raycast(from, to - from)
      end
      local middle = cast(drawn(0, 3, 0), drawn(0, 0, 0))
      for _, x in ipairs({ 0, 0.499, -0.4 }) do
        local hit = cast(drawn(-10, 0.7, 1), drawn(x, 0.5, 0))
        near(drawn(x, 0.5, 0), hit.point, 5e-4)
        near(middle.normal, hit.normal)
      end
      assert.is_nil(cast(drawn(-10, 0.5005, 0), drawn(0, 0.5005, 0)))
      assert.equal(kind == "Mesh", cast(drawn(0, 0, 0), drawn(1, 1, 0.2)) ~= nil)
    end)

    it("lets a ball slide down its drawn slope, as a " .. kind, function()
      local ramp = sheared(vec3(3, 1, 1))
      ramp.transform.rotation, ramp.transform.scale = quat.euler(0, 0, math.pi / 4), vec3(9, 1, 9)
      add(ramp, vec3(0, -0.5, 0))
      local normal = vec3(-1, 3, 0):normalized()
      local body, transform = support.body("Sphere", normal * 0.5, {}, { friction = 0 })
      step(60)
      near(0.5, transform.position:dot(normal), 0.001)
      near(vec3(-3, -1, 0), body.velocity, 0.01)
    end)

    it("rests on its drawn corners as part of a dynamic body, as a " .. kind, function()
      support.floor()
      local object = sheared(vec3(-3, 1, 1), vec3(0, 3, 0))
      local body = object.parent:add("RigidBody")
      add(object)
      step(480)
      assert.is_true(body.sleeping)
      near(0, lowest_corner(object.transform), 0.002)
    end)

    it("rests on them as a dynamic body under a stretched parent, as a " .. kind, function()
      support.floor()
      local object = sheared(vec3(2, 1, 1), vec3(0, 3, 0))
      local body = object:add("RigidBody")
      add(object)
      step(480)
      assert.is_true(body.sleeping)
      near(0, lowest_corner(object.transform), 0.002)
    end)
  end

  it("falls asleep under a stretched parent, however it lands", function()
    support.floor()
    local bodies = {}
    for index = 1, 8 do
      local parent = support.object("Parent", vec3(10 * index - 40, 2, 0))
      parent.transform.scale = vec3(3, 1, 0.5)
      local object = support.object("Crate", vec3.zero, parent)
      object.transform.rotation = engine.quat.euler(0.3 * index, 0.4, 0.5)
      object:add("BoxCollider")
      bodies[index] = object:add("RigidBody")
    end
    step(480)
    for _, body in ipairs(bodies) do
      assert.is_true(body.sleeping)
    end
  end)

  it("stays round as a sphere or a capsule, around its drawn middle or axis", function()
    local ball = sheared(vec3(3, 1, 1))
    ball:add("SphereCollider", { center = vec3(1, 2, 3) })
    local middle = ball.transform:point_to_world(vec3(1, 2, 3))
    near(10 - 1.5, engine.physics.raycast(middle + vec3(0, 10, 0), DOWN).distance, 0.002)

    local pill = sheared(vec3(3, 1, 1), vec3(0, 0, 50))
    pill:add("CapsuleCollider", { radius = 0.1, height = 4 })
    local tip = pill.transform:point_to_world(vec3(0, 2, 0))
    local axis = (tip - vec3(0, 0, 50)):normalized()
    near(tip, engine.physics.raycast(tip + axis * 5, -axis).point, 0.002)
  end)

  it("follows a stretch that changes", function()
    local slab = sheared(vec3.one)
    slab.transform.rotation, slab.transform.scale = quat.euler(0, 0, math.pi / 4), vec3(9, 1, 9)
    slab:add("BoxCollider", { center = vec3(0, -0.5, 0) })
    near(2, engine.physics.raycast(vec3(2, 10, 0), DOWN).point.y, 0.005)
    slab.parent.transform.scale = vec3(4, 1, 1)
    near(0.5, engine.physics.raycast(vec3(2, 10, 0), DOWN).point.y, 0.005)
    slab.parent.transform.scale = vec3(4, 0, 1)
    near(0, engine.physics.raycast(vec3(2, 10, 0), DOWN).point.y, 0.005)
  end)
end)

describe("under a shear or a mirror", function()
  before_each(function()
    support.start()
  end)
  after_each(support.stop)

  it("a body falls straight down", function()
    local body, transform = support.body("Sphere", vec3.zero)
    body.object.parent = sheared(vec3(-3, 1, 2))
    transform.position = vec3(1, 2, 3)
    local start = transform.world_position
    step(60)
    near(start + DOWN * 10 * (1 + 1 / 60) / 2, transform.world_position, 0.002)
  end)

  it("a joint's anchor is where it is drawn", function()
    local bob = sheared(vec3(3, 1, 1))
    local anchor = bob.transform:point_to_world(vec3(0, 2, 0))
    bob.parent:add("RigidBody", { linear_damping = 0.9, angular_damping = 0.9 })
    bob:add("SphereCollider")
    bob:add("SpringJoint", {
      anchor = vec3(0, 2, 0),
      connected_anchor = anchor,
      length = 0.001,
      stiffness = 1e5,
    })
    step(120)
    near(anchor, bob.transform:point_to_world(vec3(0, 2, 0)), 0.02)
  end)

  for _, mirror in ipairs({ vec3(-1, 1, 1), vec3(1, -1, 1), vec3(-1, 1, -1), -vec3.one }) do
    it("a door opens as its image would, in " .. tostring(mirror), function()
      engine.physics.gravity = vec3.zero
      local doors = {}
      for index, scale in ipairs({ vec3.one, mirror }) do
        local frame = support.object("Frame", vec3(0, 0, 10 * index))
        frame.transform.scale = scale
        local door = support.object("Door", vec3(0.5, 0, 0), frame)
        door:add("RigidBody")
        door:add("BoxCollider")
        door:add("HingeJoint", {
          anchor = vec3(-0.5, 0, 0),
          axis = vec3(0.3, 1, 0.2),
          motor_speed = 2,
          motor_torque = 100,
          limited = true,
          min_angle = 0,
          max_angle = 1.2,
        })
        doors[index] = door
      end
      step(90)
      near(1.2, doors[2]:get("HingeJoint").angle, 0.02)
      near(doors[1].transform.position, doors[2].transform.position, 0.005)
    end)
  end
end)
