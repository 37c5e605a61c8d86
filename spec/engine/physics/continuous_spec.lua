local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, step = engine.vec3, engine.quat, support.step

-- For each, its scale and then its colliders.
local SHAPES = {
  ball = { vec3.one, { "Sphere", { radius = 0.03 } } },
  plank = { vec3(0.02, 0.2, 2), { "Box" } },
  card = { vec3(0.002, 0.3, 0.2), { "Box" } },
  rod = { vec3.one, { "Capsule", { radius = 0.02, height = 1.5 } } },
  spike = { vec3(0.1, 1, 0.1), { "Convex", { mesh = "builtin:cone" } } },
  coin = { vec3(0.3, 0.02, 0.3), { "Mesh", { mesh = "builtin:cylinder" } } },
  dumbbell = {
    vec3.one,
    { "Box", { size = vec3(1.2, 0.02, 0.02) } },
    { "Sphere", { radius = 0.05, center = vec3(-0.6, 0, 0) } },
    { "Sphere", { radius = 0.05, center = vec3(0.6, 0, 0) } },
  },
}

local function make(shape, position)
  local object = support.object("Thrown", position)
  object.transform.scale = shape[1]
  for index = 2, #shape do
    object:add(shape[index][1] .. "Collider", shape[index][2])
  end
  return object:add("RigidBody"), object.transform
end

describe("a fast body", function()
  before_each(function()
    support.start()
    engine.physics.gravity = vec3.zero
  end)
  after_each(support.stop)

  for name, shape in pairs(SHAPES) do
    for wall, rate in pairs({ BoxCollider = 60, MeshCollider = 30 }) do
      it(("stays before a thin %s, however it spins, as a %s"):format(wall, name), function()
        engine.time.fixed_step = 1 / rate
        engine.physics.set_layers_collide("ghost", "ghost", false)
        local object = support.object("Wall", vec3.zero)
        object.transform.scale = vec3(-2000, 2000, 0.002)
        object:add(wall, wall == "MeshCollider" and { mesh = "builtin:quad" } or nil)

        local random, thrown = engine.random(3), {}
        for trial = 0, 47 do
          local body, transform = make(shape, vec3(0, 0, 1.2 + random:number() * 2))
          body.object.layer = "ghost"
          transform.rotation = quat.axis_angle(random:direction(), random:number() * 6)
          local speed, spin = ({ 10, 50, 300 })[trial % 3 + 1], ({ 0, 15, 60, 400 })[trial % 4 + 1]
          body.velocity, body.angular_velocity = vec3(0, 0, -speed), random:direction() * spin
          thrown[body] = speed + spin
        end
        step(40)
        for body, fastest in pairs(thrown) do
          assert.is_true(body.object.transform.position.z > 0)
          assert.is_true(body.velocity:length() <= fastest)
        end
      end)
    end
  end

  it("strikes a thin post with its spin alone", function()
    support.box("Post", vec3(0, 0, -0.8), vec3(0.02, 5, 0.02))
    local body = make({ vec3(2, 0.02, 0.02), { "Box" } }, vec3.zero)
    body.lock_position, body.angular_velocity = "xyz", vec3(0, 150, 0)
    step(10)
    near(0, body.angular_velocity.y, 1)
  end)

  for _, spin in ipairs({ 5, 20, 40 }) do
    it(
      ("that is kinematic strikes what it sweeps over at %d radians a second"):format(spin),
      function()
        local paddle = support.object("Paddle", vec3.zero)
        paddle:add("RigidBody", { motion = "kinematic" })
        paddle:add("Puppet")
        local blade = support.object("Blade", vec3(1, 0, 0), paddle)
        blade.transform.scale = vec3(2, 20, 1)
        blade:add("MeshCollider", { mesh = "builtin:quad", friction = 0 })
        local balls = {}
        for index = 1, 8 do
          local position = quat.euler(0, 1.4 + index / 10, 0) * vec3(1, index - 4, 0)
          balls[index] = make(SHAPES.ball, position)
        end
        local angle = 0
        step(150)
        _G.spec.hooks.fixed_update = function(_, dt)
          angle = math.min(angle + spin * dt, 4)
          paddle.transform.rotation = quat.euler(0, angle, 0)
        end
        step(60)
        for _, ball in ipairs(balls) do
          local speed = ball.velocity:length()
          assert.is_true(speed > 0.95 * spin and speed < 3.5 * spin, speed)
        end
      end
    )
  end

  it(
    "is pushed ahead of a thin wall that is as fast, and bounces off one that comes at it",
    function()
      local _, wall = support.body(
        "Box",
        vec3.zero,
        { motion = "kinematic" },
        { size = vec3(0.01, 9, 9) }
      )
      wall.object:add("Puppet")
      _G.spec.hooks.fixed_update = function(_, dt)
        wall.position = wall.position + vec3(30 * dt, 0, 0)
      end
      local size = vec3(0.1, 0.1, 0.1)
      local crate, pushed = support.body("Box", vec3(3.3, 0, 0), {}, { size = size })
      local ball = support.body("Sphere", vec3(9.1, 2, 0), {}, { radius = 0.05, bounce = 0.5 })
      ball.velocity = vec3(-20, 0, 0)
      step(30)
      near(vec3(30, 0, 0), crate.velocity, 0.2)
      near(0.055, pushed.position.x - wall.position.x, 0.04)
      near(30 + 0.5 * 50, ball.velocity.x, 0.1)
    end
  )

  it("that is thin tips over the edge of a groove without going through", function()
    engine.physics.gravity = vec3(0, -10, 0)
    local positions, indices = {}, {}
    for index, z in ipairs({ -5, -0.025, 0, 0.025, 5 }) do
      local y, last = z == 0 and -0.025 or 0, 2 * index
      positions[last - 1], positions[last] = vec3(-5, y, z), vec3(5, y, z)
      for _, back in ipairs(index > 1 and { 3, 1, 2, 2, 1, 0 } or {}) do
        table.insert(indices, last - back)
      end
    end
    local mesh = engine.mesh({ positions = positions, indices = indices })
    support.object("Floor", vec3.zero):add("MeshCollider", { mesh = mesh })

    local disc = { vec3(0.1, 0.005, 0.1), { "Convex", { mesh = "builtin:cone" } } }
    for speed, spin in pairs({ [0.6] = 12, [0.8] = 10, [1.2] = 12 }) do
      local discs = {}
      for trial = 1, 20 do
        local body, transform = make(disc, vec3(trial * 0.4 - 4, 0.01644, 0.0302))
        transform.rotation = quat(0.333122, 0.316968, 0.852337, 0.249164)
        body.velocity = vec3(0.5, -0.34, 0.276) * (speed + trial / 100)
        body.angular_velocity = vec3(0.927, 1.227, -0.266) * spin
        discs[trial] = body.object
      end
      step(40)
      for _, object in ipairs(discs) do
        near(0, object.transform.position.y, 0.05)
        object:destroy()
      end
      step()
    end
  end)

  it("turns as far as its spin says, whatever the step", function()
    local body, transform = support.body("Sphere", vec3.zero, { angular_damping = 0 })
    body.angular_velocity = vec3(0, 100, 0)
    step(6)
    near(quat.axis_angle(vec3.up, 10) * vec3(1, 0, 0), transform.rotation * vec3(1, 0, 0), 0.001)
  end)

  it("meets another wherever in the step their paths cross", function()
    local pairs_thrown = {}
    for trial = 1, 10 do
      local left = make(SHAPES.ball, vec3(-10 - trial * 0.67, trial, 0))
      local right = make(SHAPES.ball, vec3(10, trial, 0))
      left.velocity, right.velocity = vec3(200, 0, 0), vec3(-200, 0, 0)
      pairs_thrown[trial] = left
    end
    step(10)
    for _, left in ipairs(pairs_thrown) do
      near(vec3.zero, left.velocity, 0.01)
    end
  end)
end)
