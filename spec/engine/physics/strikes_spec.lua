local engine = require("engine")
local games = require("spec.support.game")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, pass = engine.vec3, engine.quat, support.pass

local function describe_strikes(hook, frame_rate, step_rate)
  before_each(function()
    support.start()
    engine.physics.gravity = vec3.zero
    engine.time.fixed_step, games.frame_rate = 1 / step_rate, frame_rate
  end)
  after_each(support.stop)

  local function kinematic(position, size, parent)
    local object = support.object("Striker", position, parent)
    object:add("BoxCollider", { size = size, friction = 0 })
    object:add("RigidBody", { motion = "kinematic" })
    return object.transform
  end

  local function ball(position)
    return (support.body("Sphere", position, {}, { radius = 0.1 }))
  end

  --- From rest, gives `place` an amount that grows at `speed` up to `most`.
  local function drive(speed, most, place)
    pass(0.2)
    local amount = 0
    _G.spec.hooks[hook] = function(_, dt)
      amount = math.min(amount + speed * dt, most)
      place(amount)
    end
    support.object("Driver", vec3.zero):add("Puppet")
    pass(0.3)
  end

  for _, spin in ipairs({ 30, 60 }) do
    it(("strikes a ball that lies on it, as a flipper at %d rad/s"):format(spin), function()
      local pivot = support.object("Pivot", vec3.zero)
      kinematic(vec3(1, 0, 0), vec3(2, 0.1, 0.5), pivot)
      local struck = ball(vec3(1.5, 0.15, 0))
      drive(spin, 1, function(angle)
        pivot.transform.rotation = quat.euler(0, 0, angle)
      end)
      -- A stroke that ends within a frame or a step is spread over all of it.
      local mean = math.min(spin, frame_rate, step_rate)
      assert.is_true(struck.velocity.y > 0.8 * mean and struck.velocity:length() < 2.4 * spin)
    end)
  end

  it("gives its whole speed to a ball, however late in its stroke it meets it", function()
    local bat = kinematic(vec3.zero, vec3(0.1, 9, 0.1))
    local balls = {}
    for index = 1, 8 do
      balls[index] = ball(vec3(0.25 * index, index - 4, 0))
    end
    drive(40, 8 / 3, function(x)
      bat.position = vec3(x, 0, 0)
    end)
    for _, struck in ipairs(balls) do
      near(vec3(40, 0, 0), struck.velocity, 0.01)
    end
  end)

  it("flings nothing as a platform that is put back, or a small one from afar", function()
    local lift = kinematic(vec3(0, -1, 0), vec3(2, 0.2, 2))
    local brick = kinematic(vec3(10, -2, 0), vec3(1, 0.2, 1))
    local trapdoor = kinematic(vec3(20, 0, 0), vec3(3, 0.2, 3))
    trapdoor.rotation = quat.euler(0, 0, -1)
    local balls = { ball(vec3(0, 0.19, 0)), ball(vec3(10, 0.19, 0)), ball(vec3(21, 0.19, 0)) }
    drive(0, 0, function()
      lift.position, brick.position = vec3.zero, vec3(10, 0, 0)
      trapdoor.rotation = quat.identity
    end)
    for _, each in ipairs(balls) do
      near(vec3.zero, each.velocity, 0.01)
    end
  end)
end

for _, hook in ipairs({ "fixed_update", "update" }) do
  for _, rates in ipairs({ { 30, 60 }, { 60, 60 }, { 144, 60 }, { 60, 30 }, { 60, 120 } }) do
    local name = "a kinematic body that %s starts at once, at %d frames and %d steps a second,"
    describe(name:format(hook, rates[1], rates[2]), function()
      describe_strikes(hook, rates[1], rates[2])
    end)
  end
end
