local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, physics = engine.vec3, engine.quat, engine.physics

local function names(hits)
  local list = {}
  for index, hit in ipairs(hits) do
    list[index] = hit.object.name
  end
  return list
end

describe("a query", function()
  local near_box, far_box

  before_each(function()
    support.start()
    far_box, near_box = support.box("Far", vec3(10, 0, 0)), support.box("Near", vec3(5, 0, 0))
    support.box("Zone", vec3(2, 0, 0), nil, { trigger = true })
    far_box.layer = "wall"
  end)
  after_each(support.stop)

  it("casts a ray to the nearest collider, without waiting for a step", function()
    local hit = physics.raycast(vec3(0, 0.25, 0), vec3(7, 0, 0))
    assert.equal(near_box, hit.object)
    assert.equal(near_box:get("BoxCollider"), hit.collider)
    near(vec3(4.5, 0.25, 0), hit.point)
    near(vec3(-1, 0, 0), hit.normal)
    near(4.5, hit.distance)

    near_box.transform.position = vec3(5, 3, 0)
    assert.equal(far_box, physics.raycast(vec3.zero, vec3.right).object)
    assert.is_nil(physics.raycast(vec3.zero, -vec3.right))
  end)

  it("is exact on a sphere, and near the edge of a wide floor", function()
    support.body("Sphere", vec3(0, 0, -100))
    local hit = physics.raycast(vec3(0.3, 0, 0), vec3.forward)
    near(vec3(0.3, 0, -99.6), hit.point, 1e-3)
    near(vec3(0.6, 0, 0.8), hit.normal, 1e-3)

    support.floor()
    hit = physics.raycast(vec3(99, 1, 98), vec3(0.5, -1, 0))
    near(vec3(99.5, 0, 98), hit.point)
    near(vec3.up, hit.normal)
  end)

  it("heeds distance, layers, triggers and what to ignore", function()
    local function found(options)
      return names(physics.raycast_all(vec3.zero, vec3.right, options))
    end
    assert.same({ "Near", "Far" }, found())
    assert.same({ "Near", "Far" }, found({ distance = math.huge }))
    assert.same({ "Near" }, found({ distance = 9.4 }))
    assert.same({}, found({ distance = 0 }))
    assert.same({ "Far" }, found({ layers = { "wall", "ghost" } }))
    assert.same({ "Zone", "Near", "Far" }, found({ triggers = true }))
    far_box.parent = near_box
    assert.same({}, found({ ignore = near_box }))
  end)

  it("does not find the collider that a ray starts in", function()
    assert.equal(far_box, physics.raycast(vec3(5, 0, 0), vec3.right).object)
  end)

  it("names the body that a collider belongs to", function()
    local body = support.object("Body", vec3.zero)
    body:add("RigidBody")
    near_box.parent = body
    local hit = physics.raycast(vec3.zero, vec3.right)
    assert.equal(body, hit.object)
    assert.equal(near_box, hit.collider.object)
  end)

  it("sweeps spheres, boxes and capsules", function()
    local from = vec3(0, 1.2, 0)
    assert.is_nil(physics.sweep({ radius = 0.6 }, from, vec3.right))
    local hit = physics.sweep({ radius = 1 }, from, vec3.right)
    near(4.5 - math.sqrt(1 - 0.7 ^ 2), hit.distance, 0.01)
    near(vec3(4.5, 0.5, 0), hit.point, 0.01)
    near(4.25, physics.sweep({ radius = 0.25, height = 3 }, from, vec3.right).distance, 0.005)

    local turned = { rotation = quat.axis_angle(vec3.up, math.pi / 4) }
    hit = physics.sweep({ size = vec3(2, 2, 2) }, vec3.zero, vec3.right, turned)
    near(4.5 - math.sqrt(2), hit.distance, 0.01)
    near(vec3(-1, 0, 0), hit.normal, 0.01)
  end)

  it("finds what a shape overlaps, and not what only its bounds do", function()
    assert.same({ "Far", "Near" }, names(physics.overlap({ radius = 2.1 }, vec3(7.5, 0, 0))))
    assert.same({}, names(physics.overlap({ radius = 1 }, vec3(6.3, 1.3, 0))))
    assert.same({ "Near" }, names(physics.overlap({ size = vec3(0.1, 0.1, 0.1) }, vec3(5, 0, 0))))
    assert.same(
      { "Zone" },
      names(physics.overlap({ radius = 0.1 }, vec3(2, 0, 0), { triggers = true }))
    )
  end)

  it("says what is wrong with its arguments", function()
    for message, arguments in pairs({
      ["direction cannot be zero"] = { vec3.zero, vec3.zero },
      ["must be finite"] = { vec3(0 / 0, 0, 0), vec3.up },
      ["the direction must be a vec3"] = { vec3.zero },
      ["distance cannot be negative"] = { vec3.zero, vec3.up, { distance = -1 } },
      ["no option 'distanse'.*distance"] = { vec3.zero, vec3.up, { distanse = 1 } },
      ["no layer 'wal'.*wall"] = { vec3.zero, vec3.up, { layers = { "wal" } } },
      ["ignore must be an object"] = { vec3.zero, vec3.up, { ignore = "Near" } },
    }) do
      assert.error_matches(function()
        physics.raycast(unpack(arguments))
      end, message)
    end
    assert.error_matches(function()
      physics.overlap({ height = 2 }, vec3.zero)
    end, "a shape has a size, or a radius")
  end)
end)
