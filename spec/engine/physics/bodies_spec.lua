local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, step = engine.vec3, engine.quat, support.step

describe("a rigid body", function()
  local spec

  before_each(function()
    spec = select(2, support.start())
  end)
  after_each(support.stop)

  it("falls as the closed formula says, half a step ahead", function()
    local body, transform = support.body("Sphere", vec3(0, 100, 0))
    step(120)
    near(vec3(0, -20, 0), body.velocity)
    near(100 - 10 * 2 * (2 + 1 / 60) / 2, transform.position.y)

    engine.time.fixed_step = 0.001
    body.velocity, transform.position = vec3(3, 0, 0), vec3(0, 100, 0)
    step(120)
    near(vec3(6, 100 - 10 * 2 ^ 2 / 2, 0), transform.position, 0.02)
  end)

  it("can be given its velocity as it is added", function()
    local body, transform = support.body("Sphere", vec3.zero, { velocity = vec3(3, 0, 0) })
    step(60)
    near(3, transform.position.x)
    assert.error_matches(function()
      body.object.scene:create():add("RigidBody", { sleeping = true })
    end, "RigidBody.sleeping cannot be set")
  end)

  it("follows the world's gravity and its own scale of it", function()
    local body = support.body("Sphere", vec3.zero, { gravity_scale = 0.5 })
    engine.physics.gravity = vec3(4, 0, 0)
    step(60)
    near(vec3(2, 0, 0), body.velocity)
    near(vec3(4, 0, 0), engine.physics.gravity)
  end)

  for shape, height in pairs({ Box = 0.5, Sphere = 0.5, Capsule = 1 }) do
    it("comes to rest on the floor and sleeps, as a " .. shape, function()
      support.floor()
      local body, transform = support.body(shape, vec3(0, 3, 0))
      step(300)
      near(vec3(0, height, 0), transform.position, 0.005)
      assert.is_true(body.sleeping)
    end)
  end

  it("wakes and falls when what it slept on goes, or moves", function()
    local first, second = support.box("A", vec3(0, -1, 0)), support.box("B", vec3(5, -1, 0))
    local bodies = { support.body("Box", vec3.zero), (support.body("Box", vec3(5, 0, 0))) }
    step(200)
    assert.is_true(bodies[1].sleeping and bodies[2].sleeping)
    first.enabled, second.transform.position = false, vec3(50, 0, 0)
    step(30)
    near(-5, bodies[1].velocity.y, 0.01)
    near(-5, bodies[2].velocity.y, 0.01)
  end)

  it("takes impulses at once, and a force for one step", function()
    local body =
      support.body("Box", vec3.zero, { mass = 2, gravity_scale = 0, angular_damping = 0 })
    body:add_impulse(vec3(4, 0, 0), vec3(0, 0.5, 0))
    near(vec3(2, 0, 0), body.velocity)
    near(vec3(0, 0, -2 / (2 / 6)), body.angular_velocity)

    body.angular_velocity = vec3.zero
    body:add_force(vec3(0, 120, 0))
    body:add_torque(vec3(20, 0, 0))
    step(5)
    near(vec3(2, 1, 0), body.velocity)
    near(vec3(1, 0, 0), body.angular_velocity)
    body:add_angular_impulse(vec3(1, 0, 0))
    near(vec3(4, 0, 0), body.angular_velocity)
  end)

  it("loses the share of its speed that damping says in a second", function()
    local body = support.body("Sphere", vec3.zero, { gravity_scale = 0, linear_damping = 0.25 })
    body.velocity = vec3(8, 0, 0)
    step(60)
    near(vec3(6, 0, 0), body.velocity)
  end)

  it("keeps to the axes that are not locked", function()
    local body, transform =
      support.body("Box", vec3.zero, { lock_position = "yz", lock_rotation = "xyz" })
    body:add_impulse(vec3(1, 1, 1), vec3(0.5, 0.2, 0))
    step(60)
    near(vec3(1, 0, 0), transform.position)
    near(quat.identity, transform.rotation)
  end)

  it("slides as far as friction lets it", function()
    support.floor({ friction = 0.8 })
    local body, transform = support.body("Box", vec3(0, 0.5, 0), {}, { friction = 0.2 })
    step(5)
    body.velocity = vec3(8, 0, 0)
    step(200)
    near(8 ^ 2 / (2 * math.sqrt(0.8 * 0.2) * 10), transform.position.x, 0.15)
  end)

  it("bounces to the height that its bounce says", function()
    support.floor()
    local body, transform = support.body("Sphere", vec3(0, 5.5, 0), {}, { bounce = 0.8 })
    local highest = 0
    for _ = 1, 130 do
      step()
      highest = body.velocity.y > 0 and transform.position.y - 0.5 or highest
    end
    near(5 * 0.8 ^ 2, highest, 0.2)
  end)

  for _, rate in ipairs({ 60, 120, 240 }) do
    it(("bounces alike from every height, at %d steps a second"):format(rate), function()
      engine.time.fixed_step = 1 / rate
      support.floor({ bounce = 0.8 })
      local drops = {}
      for index = 1, 40 do
        local height, shape = 1 + index / 97, index % 2 == 0 and "Sphere" or "Box"
        local body, transform = support.body(shape, vec3(2 * index, height + 0.5, 0))
        drops[index] = { body = body, transform = transform, height = height, highest = 0 }
      end
      for _ = 1, 63 do
        step()
        for _, drop in ipairs(drops) do
          drop.highest = drop.body.velocity.y > 0 and drop.transform.position.y - 0.5
            or drop.highest
        end
      end
      for _, drop in ipairs(drops) do
        near(0.8 ^ 2, drop.highest / drop.height, 0.02)
      end
    end)
  end

  it("keeps momentum in a collision", function()
    local light = support.body("Sphere", vec3.zero, { gravity_scale = 0 }, { bounce = 1 })
    local heavy = support.body("Sphere", vec3(3, 0, 0), { gravity_scale = 0, mass = 3 })
    light.velocity = vec3(4, 0, 0)
    step(60)
    near(vec3(-2, 0, 0), light.velocity, 0.01)
    near(vec3(2, 0, 0), heavy.velocity, 0.01)
  end)

  it("stands in a stack of ten", function()
    support.floor()
    local top
    for level = 0, 9 do
      top = select(2, support.body("Box", vec3(0, 0.5 + level, 0)))
    end
    step(600)
    near(vec3(0, 9.5, 0), top.position, 0.05)
  end)

  for _, wall in ipairs({ "BoxCollider", "MeshCollider" }) do
    it("is stopped at 200 m/s by a wall 1 cm thick: a " .. wall, function()
      local object = support.object("Wall", vec3(20, 0, 0))
      object.transform.scale = vec3(0.01, 100, 100)
      object:add("MeshRenderer")
      object:add(wall)

      for trial = 0, 9 do
        local body, transform = support.body(
          "Sphere",
          vec3(trial * 0.37, 0, trial),
          {},
          { radius = 0.05 }
        )
        body.velocity = vec3(200, 0, 0)
        step(30)
        near(20 - 0.055, transform.position.x, 0.02)
        near(0, body.velocity.x, 0.1)
      end
    end)
  end

  it("stays in a room of triangles with fifty others, all at 200 m/s", function()
    local room = support.object("Room", vec3.zero)
    room.transform.scale = vec3(20, 20, 20)
    room:add("MeshCollider", { mesh = "builtin:cube" })
    local balls = {}
    for index = 1, 51 do
      local way = vec3(math.sin(index), math.sin(index * 2.3), math.cos(index * 3.7))
      local body, transform = support.body("Sphere", way * 8, {}, { radius = 0.05, bounce = 0.9 })
      body.velocity, balls[index] = vec3(way.y, way.z, way.x):normalized() * 200, transform
    end
    step(300)
    for _, transform in ipairs(balls) do
      near(vec3.zero, transform.position, 10)
    end
  end)

  it("meets another head on at 200 m/s each", function()
    local left = support.body("Sphere", vec3(-20.3, 0, 0), { gravity_scale = 0 }, { radius = 0.1 })
    local right = support.body("Sphere", vec3(20, 0, 0), { gravity_scale = 0 }, { radius = 0.1 })
    left.velocity, right.velocity = vec3(200, 0, 0), vec3(-200, 0, 0)
    step(30)
    near(vec3.zero, left.velocity)
    near(vec3.zero, right.velocity)
  end)

  it("passes that wall when it is not continuous", function()
    support.box("Wall", vec3(21, 0, 0), vec3(0.01, 100, 100))
    local body, transform = support.body(
      "Sphere",
      vec3.zero,
      { continuous = false },
      { radius = 0.05 }
    )
    body.velocity = vec3(200, 0, 0)
    step(30)
    near(100, transform.position.x, 0.01)
  end)

  it("bounces off a thin wall at 200 m/s, as a box too", function()
    support.box("Wall", vec3(21, 0, 0), vec3(0.01, 100, 100), { bounce = 0.5 })
    for index, shape in ipairs({ "Sphere", "Box" }) do
      local body = support.body(shape, vec3(0, 0, 3 * index), { lock_rotation = "xyz" })
      body.velocity = vec3(200, 0, 0)
      step(10)
      near(-100, body.velocity.x, 1)
    end
  end)

  it("is moved by scripts when kinematic, and carries and pushes others", function()
    local platform, moved = support.body(
      "Box",
      vec3.zero,
      { motion = "kinematic" },
      { size = vec3(4, 1, 4) }
    )
    local _, carried = support.body("Box", vec3(0, 1, 0))
    step(200)
    near(vec3.zero, moved.position)

    spec.hooks.fixed_update = function(_, dt)
      moved.position = moved.position + vec3(dt, 0.5 * dt, 0)
    end
    platform.object:add("Puppet")
    step(120)
    near(vec3(1, 0.5, 0), platform.velocity, 1e-3)
    near(vec3(2 - 0.1, 2, 0), carried.position, 0.1)
  end)

  it("changes its kind of motion while the game runs", function()
    local body, transform = support.body("Box", vec3.zero, { motion = "static" })
    step(10)
    near(vec3.zero, transform.position)
    body.motion = "dynamic"
    step(30)
    near(-5, body.velocity.y)
    body.motion = "kinematic"
    local stopped = transform.position
    step(10)
    near(stopped, transform.position)
  end)

  it("keeps its velocity when a script moves it, and takes one while disabled", function()
    local body, transform = support.body("Sphere", vec3.zero, { gravity_scale = 0 })
    body.object.enabled = false
    body.velocity = vec3(6, 0, 0)
    step(10)
    near(vec3.zero, transform.position)
    body.object.enabled = true
    step(10)
    transform.position = transform.position + vec3(0, 50, 0)
    step(10)
    near(vec3(2, 50, 0), transform.position)
  end)

  it("falls straight down under a turned, scaled or mirrored parent", function()
    local parent = support.object("Parent", vec3(1, 2, 3))
    parent.transform.rotation, parent.transform.scale = quat.euler(0.3, 1, 2), vec3(-2, 2, 2)
    local body, transform = support.body("Sphere", vec3(5, 10, 0))
    body.object.parent = parent
    support.floor()
    step(200)
    near(vec3(5, 0.5, 0), transform.world_position, 0.005)
  end)

  it("moves by itself inside another dynamic body", function()
    local outer = support.body("Sphere", vec3.zero, { gravity_scale = 0 })
    local inner, transform = support.body("Sphere", vec3(0, 5, 0), { gravity_scale = 0 })
    inner.object.parent = outer.object
    outer.velocity, outer.angular_velocity = vec3(3, 0, 0), vec3(1, 2, 3)
    step(200)
    assert.is_true(inner.sleeping)
    near(vec3(0, 5, 0), transform.world_position)
  end)

  it("refuses what is not a finite vector, and is unharmed", function()
    local body, transform = support.body("Sphere", vec3.zero, { gravity_scale = 0 })
    assert.error_matches(function()
      body.velocity = vec3(0 / 0, 0, 0)
    end, "RigidBody.velocity must be a vec3")
    assert.error_matches(function()
      body:add_force(vec3(math.huge, 0, 0))
    end, "'Sphere' cannot be pushed by numbers that are not finite")
    assert.error_matches(function()
      body.mass = 0
    end, "RigidBody.mass must be at least")
    step(2)
    near(vec3.zero, transform.position)
  end)

  it("says so when its object has two, and the second takes over from the first", function()
    local first, transform = support.body("Sphere", vec3.zero, { motion = "static" })
    local second = first.object:add("RigidBody")
    step(10)
    assert.matches("RigidBody on 'Sphere' does nothing while", table.remove(spec.logged))
    near(vec3.zero, transform.position)
    first.enabled = false
    step(6)
    near(-1, second.velocity.y)
  end)
end)
