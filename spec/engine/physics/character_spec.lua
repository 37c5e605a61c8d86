local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, step = engine.vec3, engine.quat, support.step

describe("a character", function()
  local spec, floor, character, transform

  before_each(function()
    spec = select(2, support.start())
    floor = support.floor()
    character = support.object("Walker", vec3(0, 1, 0)):add("CharacterController")
    transform = character.object.transform
    step()
  end)
  after_each(support.stop)

  --- A slope that rises along X from the floor at x = 2.
  local function ramp(degrees, collider)
    local object = support.object("Ramp", vec3(2, 0, 0))
    object.transform.rotation = quat.axis_angle(vec3(0, 0, 1), math.rad(degrees))
    object.transform.scale = vec3(60, 1, 10)
    object:add(
      collider or "BoxCollider",
      collider and { mesh = "builtin:plane" } or { center = vec3(0, -0.5, 0) }
    )
  end

  --- Steps, and returns in how many it was off the ground.
  local function steps_in_air(count)
    local airborne = 0
    for _ = 1, count do
      step()
      airborne = airborne + (character.grounded and 0 or 1)
    end
    return airborne
  end

  --- Stands it on a kinematic platform, which `move` is given in each fixed step.
  local function board(move)
    local body, platform = support.body(
      "Box",
      vec3(0, 20, 0),
      { motion = "kinematic" },
      { size = vec3(10, 1, 10) }
    )
    transform.position = vec3(2, 21.5, 0)
    step(5)
    spec.hooks.fixed_update = function(_, dt)
      move(platform, dt)
    end
    body.object:add("Puppet")
    return platform
  end

  it("falls, lands and stands still", function()
    transform.position = vec3(0, 21, 0)
    step(60)
    assert.is_false(character.grounded)
    near(21 - 10 / 2, transform.position.y, 0.001)
    step(120)
    near(vec3(0, 1, 0), transform.position, 0.003)
    assert.equal(floor, character.ground)
    near(vec3.up, character.ground_normal)
  end)

  it("walks at the speed that it is given", function()
    character:walk(vec3(3, 0, -4))
    assert.equal(0, steps_in_air(120))
    near(vec3(6, 1, -8), transform.position, 0.003)
    near(vec3(3, 0, -4), character.real_velocity, 0.01)
  end)

  it("jumps as high as the formula says, unless a ceiling is in the way", function()
    character:jump(5)
    step(30)
    near(1 + 5 ^ 2 / (2 * 10), transform.position.y, 0.003)
    step(32)
    assert.is_true(character.grounded)

    support.box("Ceiling", vec3(0, 2.7, 0))
    character:jump(5)
    step(4)
    near(1.2, transform.position.y, 0.01)
    assert.is_true(character.velocity.y <= 0)
  end)

  it("slides along a wall, stops in a corner, and tells what it touches", function()
    support.box("Wall", vec3(2.5, 2, 0), vec3(1, 4, 40)):add("Ear")
    support.box("End", vec3(0, 2, 10.5), vec3(40, 4, 1))
    character:walk(vec3(3, 0, 3))
    step(120)
    near(vec3(1.5, 1, 6), transform.position, 0.01)
    near(vec3(0, 0, 3), character.real_velocity, 0.02)
    step(120)
    near(vec3(1.5, 1, 9.5), transform.position, 0.01)
    assert.same({ "Wall collision_enter Walker" }, spec.heard)
  end)

  it("keeps its speed along a tiled wall at any angle", function()
    local room = support.object("Room", vec3.zero)
    for z = -1, 9 do
      support.object("Tile", vec3(1, 1, z), room):add("BoxCollider", { size = vec3(1, 3, 1) })
    end
    for turn = 1, 12 do
      room.transform.rotation, transform.position = quat.axis_angle(vec3.up, turn / 2), vec3.up
      character:walk(room.transform.rotation * vec3(turn / 2, 0, 4))
      step(120)
      near(vec3(0, 1, 8), room.transform:point_from_world(transform.position), 0.03)
    end
  end)

  for _, degrees in ipairs({ 20, 90, 160 }) do
    it(("comes to rest in a corner of %d degrees"):format(degrees), function()
      local half = math.rad(degrees / 2)
      for side = -1, 1, 2 do
        local wall = support.object("Wall", vec3(5, 2, 0))
        wall.transform.rotation = quat.axis_angle(vec3.up, side * half)
        wall:add("BoxCollider", { size = vec3(20, 4, 1), center = vec3(-9, 0, side / 2) })
      end
      character:walk(vec3(5, 0, 0.2))
      step(120)
      for _ = 1, 10 do
        step()
        near(vec3(5 - 0.5 / math.sin(half), 1, 0), transform.position, 0.01)
        near(vec3.zero, character.real_velocity, 0.02)
      end
    end)
  end

  it("climbs stairs at a slant, and while it leans on a wall", function()
    for stair = 1, 5 do
      support.box("Stair", vec3(51 + 0.4 * stair, 0.25 * stair - 0.125, 0), vec3(100, 0.25, 40))
    end
    support.box("Wall", vec3(0, 2, 8), vec3(40, 10, 1))
    character:walk(vec3(1.5, 0, 5))
    assert.equal(0, steps_in_air(180))
    near(vec3(4.5, 2.25, 7), transform.position, 0.1)
  end)

  it("cannot run through a thin wall", function()
    support.box("Wall", vec3(20, 2, 0), vec3(0.01, 4, 40))
    character:walk(vec3(200, 0, 0))
    step(30)
    near(19.495, transform.position.x, 0.01)
  end)

  for _, collider in ipairs({ false, "MeshCollider" }) do
    it(
      "walks up, rests on and walks down a slope of 40 degrees: " .. (collider or "a box"),
      function()
        ramp(40, collider)
        character:walk(vec3(4, 0, 0))
        assert.equal(0, steps_in_air(120))
        local angle = math.rad(40)
        local top = vec3(8, 6 * math.tan(angle) + 0.5 / math.cos(angle) + 0.5, 0)
        near(top, transform.position, 0.02)
        near(vec3(-math.sin(angle), math.cos(angle), 0), character.ground_normal, 0.001)

        character:walk(vec3.zero)
        step(120)
        near(top, transform.position, 0.02)
        character:walk(vec3(-8, 0, 0))
        assert.equal(0, steps_in_air(60))
        near(vec3(0, 1, 0), transform.position, 0.05)
      end
    )

    it(
      "cannot walk up a slope of 50 degrees, and slides down it: " .. (collider or "a box"),
      function()
        ramp(50, collider)
        character:walk(vec3(4, 0, 0))
        step(120)
        local foot = vec3(2 - 0.5 * math.tan(math.rad(25)), 1, 0)
        near(foot, transform.position, 0.02)

        character:walk(vec3.zero)
        transform.position = vec3(5, 6, 0)
        step(180)
        near(foot, transform.position, 0.02)
        assert.is_true(character.grounded)
      end
    )
  end

  for _, speed in ipairs({ 0.5, 3, 10 }) do
    it(("goes up and down stairs at %g m/s"):format(speed), function()
      for stair = 1, 5 do
        support.box("Stair", vec3(51 + 0.4 * stair, 0.3 * stair - 0.15, 0), vec3(100, 0.3, 10))
      end
      character:walk(vec3(speed, 0, 0))
      assert.equal(0, steps_in_air(5 / speed * 60))
      near(2.5, transform.position.y, 0.005)
      near(5, transform.position.x, 0.1)
      character:walk(vec3(-speed, 0, 0))
      assert.equal(0, steps_in_air(5 / speed * 60))
      near(1, transform.position.y, 0.005)
    end)

    it(("is stopped at %g m/s by a step that is too high"):format(speed), function()
      support.box("Step", vec3(6, 0.175, 0), vec3(10, 0.35, 10))
      character:walk(vec3(speed, 0, 0))
      step(240)
      near(vec3(1 - math.sqrt(0.5 ^ 2 - 0.15 ^ 2), 1, 0), transform.position, 0.02)
    end)
  end

  it("does not climb a step that leaves no room for its head", function()
    support.box("Step", vec3(6, 0.125, 0), vec3(10, 0.25, 10))
    support.box("Ceiling", vec3(0, 2.6, 0), vec3(20, 1, 10))
    character:walk(vec3(3, 0, 0))
    step(120)
    assert.is_true(transform.position.x < 1 and transform.position.y < 1.11)
  end)

  it("falls off a ledge", function()
    support.box("Ledge", vec3(0, 2.5, 0), vec3(2, 5, 2))
    transform.position = vec3(0, 6, 0)
    character:walk(vec3(1, 0, 0))
    assert.is_true(steps_in_air(180) > 45)
    near(1, transform.position.y, 0.005)
  end)

  for name, velocity in pairs({
    across = vec3(3, 0, 1),
    up = vec3(0, 8, 0),
    down = vec3(0, -8, 0),
  }) do
    it("rides a platform that goes " .. name, function()
      board(function(platform, dt)
        platform.position = platform.position + velocity * dt
      end)
      assert.equal(0, steps_in_air(120))
      near(vec3(2, 21.5, 0) + velocity * 2, transform.position, 0.01)
      near(vec3.zero, character.real_velocity, 0.05)
    end)
  end

  it("turns with a platform", function()
    board(function(platform, dt)
      platform:rotate(vec3.up, math.pi / 2 * dt)
    end)
    step(60)
    near(vec3(0, 21.5, -2), transform.position, 0.01)
    near(vec3(-1, 0, 0), transform.forward, 0.01)
  end)

  it("lands where it jumped from on a moving platform, even as its child", function()
    local platform = board(function(platform, dt)
      platform.position = platform.position + vec3(6 * dt, 0, 0)
    end)
    for _ = 1, 2 do
      step(5)
      character:jump(5)
      step(70)
      near(vec3(2, 1.5, 0), transform.world_position - platform.position, 0.15)
      character.object.parent = platform.object
    end
  end)

  it("is shoved by a kinematic body", function()
    local body, ram = support.body("Box", vec3(-2, 1, 0), { motion = "kinematic" })
    spec.hooks.fixed_update = function(_, dt)
      ram.position = ram.position + vec3(2 * dt, 0, 0)
    end
    body.object:add("Puppet")
    step(120)
    near(vec3(3, 1, 0), transform.position, 0.01)
  end)

  it("pushes a light crate, but not a heavy one", function()
    local crate, moved = support.body("Box", vec3(2, 0.5, 0), { mass = 10 })
    character:walk(vec3(2, 0, 0))
    step(120)
    near(5, moved.position.x, 0.3)

    crate.mass = 1000
    step(30)
    local stuck = moved.position
    step(60)
    near(stuck, moved.position, 0.01)
    near(stuck.x - 1, transform.position.x, 0.02)
  end)

  for _, case in ipairs({ { 3, 30 }, { 14, 30 }, { 14, 60 }, { 3, 120 } }) do
    it(
      ("pushes with its push_force at %d m/s and %d steps a second"):format(unpack(case)),
      function()
        engine.time.fixed_step = 1 / case[2]
        local crate = support.body(
          "Box",
          vec3(1, 0.5, 0),
          { mass = 400 / case[1] },
          { friction = 0 }
        )
        character:walk(vec3(case[1], 0, 0))
        step(60)
        near(300 / crate.mass, crate.velocity.x, 0.04 * case[1])
      end
    )
  end

  it("lands on the floor while it is scaled to nothing, and grows from there", function()
    transform.position, transform.scale = vec3(0, 2, 0), vec3.zero
    character:walk(vec3(1, 0, 0))
    step(120)
    near(0, transform.position.y, 0.002)
    assert.is_true(character.grounded)
    engine.tween(character, transform, { scale = vec3.one }, 0.5)
    step(60)
    near(1, transform.position.y, 0.01)
  end)

  it("walks through layers that it does not collide with, and crouches", function()
    support.box("Mist", vec3(2, 1, 0)).layer = "ghost"
    support.box("Beam", vec3(6, 1.7, 0), vec3(4, 1, 4))
    engine.physics.set_layers_collide("default", "ghost", false)
    character:walk(vec3(3, 0, 0))
    step(120)
    near(3.5, transform.position.x, 0.02)
    character.height, character.center = 1, vec3(0, -0.5, 0)
    step(120)
    near(vec3(9.5, 1, 0), transform.position, 0.02)
  end)
end)
