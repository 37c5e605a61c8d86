local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, step = engine.vec3, support.step

describe("contacts", function()
  local spec

  before_each(function()
    spec = select(2, support.start())
  end)
  after_each(support.stop)

  local function gate(position)
    local object = support.box("Gate", position, vec3(4, 2, 4), { trigger = true })
    object:add("Ear")
    return object
  end

  it("tell both sides once when a collision begins, and once when it ends", function()
    local floor = support.floor()
    local body = support.body("Box", vec3(3, 5.5, 0), { mass = 2 })
    floor:add("Ear")
    body.object:add("Ear")
    step(300)
    assert.is_true(body.sleeping)
    assert.same({ "Box collision_enter Floor", "Floor collision_enter Box" }, spec.heard)

    local contact = spec.contacts.Box
    assert.equal(floor:get("BoxCollider"), contact.collider)
    assert.equal(body.object:get("BoxCollider"), contact.own_collider)
    near(vec3(3, 0, 0), contact.point, 0.1)
    near(vec3.up, contact.normal)
    near(-vec3.up, spec.contacts.Floor.normal)
    near(2 * 10, contact.impulse, 1)

    body.velocity = vec3(0, 10, 0)
    step(10)
    assert.same(
      { "Box collision_exit Floor", "Floor collision_exit Box" },
      { unpack(spec.heard, 3) }
    )
  end)

  it("report the weight of a body at each step that it stays", function()
    support.floor()
    local impulses = {}
    spec.hooks.on_collision_stay = function(_, _, contact)
      impulses[#impulses + 1] = contact.impulse
    end
    support.body("Box", vec3(0, 0.5, 0), { mass = 6 }).object:add("Puppet")
    step(31)
    assert.equal(30, #impulses)
    near(6 * 10 / 60, impulses[30], 0.01)
  end)

  it("count a compound body as one thing", function()
    support.floor():add("Ear")
    local root = support.object("Table", vec3(0, 1, 0))
    root:add("RigidBody")
    support.object("Leg", vec3(-1, 0, 0), root):add("BoxCollider")
    support.object("Leg", vec3(1, 0, 0), root):add("SphereCollider")
    step(120)
    assert.same({ "Floor collision_enter Table" }, spec.heard)
    assert.equal("Leg", spec.contacts.Floor.collider.object.name)
  end)

  it("let a body through a trigger untouched, and say when it is inside", function()
    local stays = 0
    spec.hooks.on_trigger_stay = function()
      stays = stays + 1
    end
    gate(vec3.zero):add("Puppet")
    local body = support.body("Sphere", vec3(-3.55, 0, 0), { gravity_scale = 0 })
    body.object:add("Ear")
    body.velocity = vec3(6, 0, 0)
    step(11)
    assert.same({}, spec.heard)
    step()
    assert.same({ "Sphere trigger_enter Gate", "Gate trigger_enter Sphere" }, spec.heard)
    step(60)
    assert.same(
      { "Sphere trigger_exit Gate", "Gate trigger_exit Sphere" },
      { unpack(spec.heard, 3) }
    )
    near(5 / 6 * 60, stays, 1)
    near(vec3(6, 0, 0), body.velocity)
  end)

  it("keep a sleeper inside a trigger, until it is destroyed", function()
    support.floor()
    gate(vec3(0, 1, 0))
    local body = support.body("Box", vec3(0, 0.5, 0))
    step(300)
    assert.is_true(body.sleeping)
    body.object:destroy()
    step(3)
    assert.same({ "Gate trigger_enter Box", "Gate trigger_exit (destroyed)" }, spec.heard)
  end)

  it("notice kinematic bodies and characters in a trigger", function()
    gate(vec3.zero)
    local _, lift = support.body("Box", vec3(10, 0, 0), { motion = "kinematic" })
    support
      .object("Walker", vec3(0, 0, 5))
      :add("CharacterController", { gravity_scale = 0 })
      :walk(vec3(0, 0, -5))
    step(120)
    lift.position = vec3.zero
    step(20)
    lift.position = vec3(10, 0, 0)
    step(2)
    assert.same({
      "Gate trigger_enter Walker",
      "Gate trigger_exit Walker",
      "Gate trigger_enter Box",
      "Gate trigger_exit Box",
    }, spec.heard)
  end)

  it("have a trigger on a body go with it, and feel all but that body", function()
    local body = support.body("Sphere", vec3.zero, { gravity_scale = 0 })
    local sensor = support.object("Sensor", vec3.zero, body.object)
    sensor:add("SphereCollider", { radius = 2, trigger = true })
    sensor:add("Ear")
    support.box("Post", vec3(5, 2, 0))
    body.velocity = vec3(5, 0, 0)
    step(120)
    assert.same({ "Sensor trigger_enter Post", "Sensor trigger_exit Post" }, spec.heard)
  end)

  it("leave out layers that do not collide", function()
    gate(vec3.zero).layer = "ghost"
    engine.physics.set_layers_collide("ghost", "default", false)
    support.body("Sphere", vec3.zero, { gravity_scale = 0 })
    step(5)
    assert.same({}, spec.heard)
    engine.physics.set_layers_collide("ghost", "default", true)
    step(5)
    assert.same({ "Gate trigger_enter Sphere" }, spec.heard)
  end)

  it("survive hooks that remove, query and raise", function()
    local floor, calls = support.floor(), 0
    spec.hooks.on_collision_enter = function(self)
      calls = calls + 1
      floor:remove("BoxCollider")
      self.object:remove("BoxCollider")
      assert(engine.physics.raycast(vec3(50, 1, 0), -vec3.up), "no floor")
    end
    for x = 1, 3 do
      support.body("Box", vec3(2 * x, 0.5, 0)).object:add("Puppet")
    end
    step(5)
    assert.equal(3, calls)
    for _ = 1, 3 do
      assert.matches("no floor %(Puppet on 'Box'%)", table.remove(spec.logged))
    end
  end)
end)

describe("a hook that is spelt as another engine has it", function()
  it("is warned of", function()
    finally(support.stop)
    local _, spec = support.start({
      ["assets/coin.lua"] = [[
        local Coin = require("engine").behaviour("Coin")
        function Coin:OnTriggerEnter() end
      ]],
    })
    assert.matches("coin.lua:2: .*did you mean 'on_trigger_enter'", table.remove(spec.logged))
  end)
end)
