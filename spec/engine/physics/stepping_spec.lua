local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat = engine.vec3, engine.quat

describe("fixed steps", function()
  local game, spec

  before_each(function()
    game, spec = support.start()
  end)
  after_each(support.stop)

  local function drifter(values)
    values = values or {}
    values.gravity_scale, values.angular_damping = 0, 0
    local body, transform = support.body("Sphere", vec3.zero, values)
    body.velocity = vec3(6, 0, 0)
    return body, transform
  end

  --- Runs frames of 1/144 s, checking in each that x is where 6 m/s had taken it one step ago.
  local function assert_smooth(transform)
    for frame = 1, 144 do
      game:frame(1 / 144, {})
      near(6 * math.max(frame / 144 - 1 / 60, 0), transform.position.x, 0.001)
    end
  end

  it("are blended, so that a body moves and turns evenly at any frame rate", function()
    local body, transform = drifter()
    body.angular_velocity = vec3(0, 2, 0)
    assert_smooth(transform)
    game:frame(1 / 144, {})
    near(quat.axis_angle(vec3.up, 2 * (145 / 144 - 1 / 60)), transform.rotation)
  end)

  it("are blended for a kinematic body that fixed_update moves", function()
    local body, transform = support.body("Box", vec3.zero, { motion = "kinematic" })
    game:frame(1 / 60, {})
    spec.hooks.fixed_update = function(_, dt)
      transform.position = transform.position + vec3(6 * dt, 0, 0)
    end
    body.object:add("Puppet")
    assert_smooth(transform)
  end)

  it("are blended for a character that update turns", function()
    support.floor()
    local object = support.object("Walker", vec3(0, 1, 0))
    object:add("CharacterController"):walk(vec3(6, 0, 0))
    spec.hooks.update = function(_, dt)
      object.transform:rotate(vec3.up, dt)
    end
    object:add("Puppet")
    assert_smooth(object.transform)
    near(quat.axis_angle(vec3.up, 1), object.transform.rotation)
  end)

  it("show as they are without interpolate", function()
    local _, transform = drifter({ interpolate = false })
    game:frame(1.5 / 60, {})
    near(0.1, transform.position.x)
  end)

  it("give fixed_update and queries the true position", function()
    local body, transform = drifter()
    local seen = {}
    spec.hooks.fixed_update = function()
      seen[#seen + 1] = transform.position.x
    end
    body.object:add("Puppet")
    game:frame(1.25 / 60, {})
    near(0.025, transform.position.x)
    near(0.6, engine.physics.raycast(vec3(5, 0, 0), -vec3.right).point.x)
    game:frame(1.25 / 60, {})
    near(0.1, seen[2])
  end)

  it("do not blend across a teleport", function()
    local _, transform = drifter()
    game:frame(1.25 / 60, {})
    transform.position = vec3(100, 0, 0)
    game:frame(0.25 / 60, {})
    near(100, transform.position.x)
    game:frame(1 / 60, {})
    near(100.05, transform.position.x)
  end)

  it("cover at most a tenth of a second of a long frame", function()
    local body = support.body("Sphere", vec3.zero)
    game:frame(30, {})
    near(-10 * 0.1, body.velocity.y)
  end)

  it("stop while the game is paused", function()
    local _, transform = drifter()
    support.step(10)
    engine.time.scale = 0
    support.step(10)
    near(1, transform.position.x)
  end)

  it("give exactly the same result at any frame rate, game after game", function()
    local function pile(frames, seconds)
      support.stop()
      game = support.start()
      support.floor()
      local bodies = {}
      for index = 1, 30 do
        local shape = ({ "Box", "Sphere", "Capsule" })[index % 3 + 1]
        bodies[index] = support.body(shape, vec3(math.sin(index), 2 * index, math.cos(index)))
      end
      for _ = 1, frames do
        game:frame(seconds, {})
      end
      for index, body in ipairs(bodies) do
        bodies[index] = { body.velocity:unpack() }
      end
      return bodies
    end
    assert.same(pile(240, 1 / 60), pile(576, 1 / 144))
  end)

  it("hold up a crowd whose contacts several threads find, the same way each time", function()
    local function crowd()
      support.stop()
      game = support.start()
      support.floor()
      local places = {}
      for index = 1, 800 do
        local shape = ({ "Box", "Sphere", "Capsule" })[index % 3 + 1]
        local body, transform =
          support.body(shape, vec3(0.9 * (index % 40), 1.1, 0.9 * math.floor(index / 40)))
        if index % 10 == 0 then
          body.object:add("SphereCollider")
        end
        places[index] = transform
      end
      support.step(60)
      for index, transform in ipairs(places) do
        assert.is_true(transform.position.y > 0.4)
        places[index] = { transform.position:unpack() }
      end
      return places
    end
    assert.same(crowd(), crowd())
  end)
end)
