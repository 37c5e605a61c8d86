local animated_files = require("spec.support.animated_files")
local engine = require("engine")
local games = require("spec.support.game")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat = engine.vec3, engine.quat

local LONG = os.getenv("LLUNA_LONG_SPECS")
local UNEVEN = { 144, 90, 41, 200, 60, 33, 120, 75, 144, 144, 58, 61, 100, 12, 144, 70, 85, 60, 47 }
local FRAME_RATES = { { 30 }, { 60 }, { 144 }, UNEVEN }
local STEP_RATES = LONG and { 30, 60, 240 } or { 60 }

local SLIDE = { "Shoulder", "translation", "LINEAR", { 0, 10 }, { 0, 0, 0, 30, 0, 0 } }
local ARM = animated_files.arm({ slide = { SLIDE } })

local function describe_platforms(frame_rates, step_rate)
  local game, spec, deck, character, rider, crate

  before_each(function()
    game, spec = support.start({
      ["assets/arm.gltf"] = ARM["assets/arm.gltf"],
      ["assets/arm.bin"] = ARM["assets/arm.bin"],
    })
    engine.time.fixed_step = 1 / step_rate
  end)
  after_each(support.stop)

  local function pass(seconds, each_frame)
    local finish = engine.time.now + seconds - 1e-6
    while engine.time.now < finish do
      games.frame_rate = frame_rates[engine.time.frame % #frame_rates + 1]
      support.step()
      if each_frame then
        each_frame()
      end
    end
  end

  --- A deck whose top is at its origin, with a character and a crate on it.
  local function board(parent, motion)
    local object = support.object("Deck", vec3.zero, parent)
    object:add("BoxCollider", { size = vec3(12, 1, 12), center = vec3(0, -0.5, 0) })
    if motion ~= "none" then
      object:add("RigidBody", { motion = "kinematic" })
    end
    deck = object.transform
    character = support.object("Rider", vec3(2, 1, 0)):add("CharacterController")
    rider = character.object.transform
    crate = select(2, support.body("Box", vec3(0, 0.5, -2)))
    pass(0.2)
  end

  local function aboard(transform)
    return deck:point_from_world(transform.world_position)
  end

  local function on_update(action, hook)
    spec.hooks[hook or "update"] = function(_, dt)
      action(dt)
    end
    support.object("Driver", vec3.zero):add("Puppet")
  end

  local function glide(velocity, transform, hook)
    on_update(function(dt)
      transform.position = transform.position + velocity * dt
    end, hook)
  end

  local function stands_fast()
    assert.is_true(character.grounded)
    near(vec3(2, 1, 0), aboard(rider), 0.005)
  end

  local function lands_where_it_left()
    for _ = 1, 3 do
      local start, highest = aboard(rider), 0
      character:jump(5)
      pass(1.4, function()
        highest = math.max(highest, aboard(rider).y - start.y)
      end)
      assert.is_true(character.grounded)
      near(start, aboard(rider), 0.05)
      near(1.25, highest, 0.05)
    end
  end

  local DRIVERS = {
    ["a tween"] = function()
      board()
      engine.tween(deck.object, deck, { position = vec3(30, 0, 0) }, 10)
    end,
    ["update"] = function()
      board()
      glide(vec3(3, 0, 0), deck)
    end,
    ["fixed_update"] = function()
      board()
      glide(vec3(3, 0, 0), deck, "fixed_update")
    end,
    ["its parent"] = function()
      local parent = support.object("Ship", vec3.zero)
      board(parent)
      glide(vec3(3, 0, 0), parent.transform)
    end,
    ["a clip"] = function()
      local arm = game.scene:instantiate("assets/arm.gltf")
      board(game.scene:find("Shoulder"))
      arm:get("Animator"):play("slide")
    end,
  }
  for name, drive in pairs(DRIVERS) do
    it("carries a character and a crate when it is moved by " .. name, function()
      drive()
      pass(1.5, stands_fast)
      near(vec3(3, 0, 0), deck.object:get("RigidBody").velocity, 0.01)
      -- It slips by v^2 / (2 friction g), less half a step's motion.
      local slipped = vec3(-0.9 + 1.5 / step_rate, 0.5, -2)
      near(slipped, aboard(crate), 0.08)
      lands_where_it_left()
      near(slipped, aboard(crate), 0.1)
    end)
  end

  it("carries a character though it has no body", function()
    board(nil, "none")
    glide(vec3(0, 0, 3), deck)
    pass(0.5, stands_fast)
    lands_where_it_left()
  end)

  for _, speed in ipairs({ 2, 8, -2, -8 }) do
    it(("lifts at %g m/s, which a jump keeps"):format(speed), function()
      board()
      glide(vec3(0, speed, 0), deck)
      pass(2.5, stands_fast)
      lands_where_it_left()
      pass(0.3, function()
        near(0.5, aboard(crate).y, 0.02)
      end)
    end)

    it(("gives its %g m/s to a character that walks off"):format(speed), function()
      board()
      glide(vec3(0, speed, 0), deck)
      character:walk(vec3(4, 0, 0))
      pass(2)
      near(1 - 5 * (aboard(rider).x / 4 - 1.5) ^ 2, aboard(rider).y, 0.2)
    end)
  end

  it("turns what is on it, a character that update turns too", function()
    board()
    on_update(function(dt)
      deck:rotate(vec3.up, dt)
      rider:rotate(vec3.up, dt / 2)
    end)
    local start = engine.time.now
    pass(2, stands_fast)
    near(quat.axis_angle(vec3.up, 1.5 * (engine.time.now - start)), rider.rotation, 0.005)
    local place = aboard(crate)
    pass(1)
    near(place, aboard(crate), 0.05)
  end)

  it("goes to and fro, and stops, under a character", function()
    board()
    engine.tween(deck.object, deck, { position = vec3(2, 1, 0) }, 0.5, { loops = 4, yoyo = true })
    pass(2.5, stands_fast)
    near(vec3(2, 1, 0), rider.position, 0.002)
    near(vec3.zero, deck.object:get("RigidBody").velocity)
  end)

  it("carries a character that is a child of the same ship", function()
    local ship = support.object("Ship", vec3.zero)
    board(ship)
    character.object.parent = ship
    glide(vec3(5, 3, 0), ship.transform)
    pass(1, stands_fast)
    lands_where_it_left()
  end)

  it("keeps a character that jumps against its front wall", function()
    board()
    support.object("Wall", vec3(3, 2, 0), deck.object):add("BoxCollider", { size = vec3(1, 4, 4) })
    glide(vec3(6, 0, 0), deck)
    pass(0.5)
    character:walk(vec3(1, 0, 0))
    lands_where_it_left()
  end)

  it("carries a character on a crate, and a crate at its back", function()
    board()
    rider.position = vec3(0, 2, -2)
    local porter = support.object("Porter", vec3(2, 1, 3))
    porter:add("CharacterController")
    local behind = select(2, support.body("Box", vec3(1, 0.5, 3)))
    pass(0.2)
    local start = engine.time.now
    on_update(function()
      deck.position = vec3(1, 1, 0) * (engine.time.now - start) ^ 2 / 2
    end)
    pass(3)
    near(vec3(0, 0.5, -2), aboard(crate), 0.05)
    near(aboard(crate) + vec3(0, 1.5, 0), aboard(rider), 0.01)
    near(vec3(1, 0.5, 3), aboard(behind), 0.05)
  end)

  it("carries a character that update nudges along", function()
    board()
    glide(vec3(3, 0, 0), deck)
    pass(0.5)
    local start = engine.time.now
    spec.hooks.update = function(_, dt)
      deck.position = deck.position + vec3(3 * dt, 0, 0)
      rider.position = rider.position - vec3(dt, 0, 0)
    end
    pass(1)
    near(vec3(2 - (engine.time.now - start), 1, 0), aboard(rider), 0.01)
  end)

  it("flings nothing when it is teleported, and is nowhere on the way", function()
    board()
    local gate = support.box("Gate", vec3(50, 0, 0), vec3(80, 1, 1), { trigger = true })
    gate:add("Ear")
    character.enabled = false
    deck.position = vec3(100, 0, 0)
    local ball = support.body("Sphere", vec3(100, 0.49, 0))
    pass(0.3)
    near(vec3.zero, ball.velocity, 0.05)
    assert.same({}, spec.heard)
  end)

  it("is where scripts put it, for queries", function()
    board()
    on_update(function(dt)
      near(deck.position.y, engine.physics.raycast(vec3(-4, 50, 0), -vec3.up).point.y, 0.001)
      deck.position = deck.position + vec3(0, 2 * dt, 0)
      near(deck.position.y, engine.physics.raycast(vec3(-4, 50, 0), -vec3.up).point.y, 0.001)
    end)
    pass(1, stands_fast)
    lands_where_it_left()
  end)

  it("draws a body along evenly by a joint, even with no body of its own", function()
    local hook = support.object("Hook", vec3.zero)
    local load = support.body("Sphere", vec3(-1, 0, 0), { gravity_scale = 0, linear_damping = 0.9 })
    load.object:add("SpringJoint", { connected = hook, length = 1, stiffness = 400, damping = 20 })
    pass(0.1)
    glide(vec3(3, 0, 0), hook.transform)
    pass(2)
    pass(0.5, function()
      near(3, load.velocity.x, 0.1)
    end)
  end)

  it("stays put with its riders while the game is paused, and runs at 14 m/s", function()
    board()
    glide(vec3(0, 0, 14), deck)
    pass(0.5, stands_fast)
    engine.time.scale = 0
    support.step(5)
    stands_fast()
    engine.time.scale = 1
    pass(0.5, stands_fast)
    assert.equal(deck.object, character.ground)
    near(14, deck.object:get("RigidBody").velocity.z, 0.01)
  end)

  it("shoves a character and a crate as far as it goes", function()
    support.floor()
    local walker = support.object("Walker", vec3(2, 1, 2))
    walker:add("CharacterController")
    local box = select(2, support.body("Box", vec3(2, 0.5, -2)))
    local ram = support.box("Ram", vec3(0, 1, 0), vec3(1, 2, 8))
    ram:add("RigidBody", { motion = "kinematic" })
    pass(0.1)
    engine.tween(ram, ram.transform, { position = vec3(4, 1, 0) }, 2)
    pass(3)
    near(vec3(5, 1, 2), walker.transform.position, 0.01)
    near(vec3(5 + 2 ^ 2 / 10, 0.5, -2), box.position, 0.1)
  end)

  it("and a force from update acts as strongly as it was given", function()
    local held = support.body("Sphere", vec3.zero, { mass = 2, angular_damping = 0 })
    local kicked = support.body("Sphere", vec3(5, 0, 0), { gravity_scale = 0 })
    pass(0.1)
    on_update(function()
      held:add_force(vec3(0, 20, 0))
      held:add_force(vec3(2, 0, 0), held.object.transform.position)
      held:add_torque(vec3(0, 0.2, 0))
    end)
    kicked:add_force(vec3(step_rate, 0, 0))
    pass(0.5)
    local velocity, spin = held.velocity, held.angular_velocity
    pass(1)
    local gained = held.velocity - velocity
    near(vec3(1, 0, 0), gained, 0.05)
    near(0, gained.y)
    near(vec3(0, gained.x, 0), held.angular_velocity - spin, 0.001)
    near(vec3(1, 0, 0), kicked.velocity)

    spec.hooks.update = nil
    pass(0.2)
    velocity = held.velocity
    pass(0.2)
    near(velocity.x, held.velocity.x)
  end)
end

for _, step_rate in ipairs(STEP_RATES) do
  for _, frame_rates in ipairs(FRAME_RATES) do
    local frames = frame_rates[2] and "uneven" or frame_rates[1]
    describe(
      ("a platform, at %s frames and %d steps a second,"):format(frames, step_rate),
      function()
        describe_platforms(frame_rates, step_rate)
      end
    )
  end
end
