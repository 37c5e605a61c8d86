local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, step = engine.vec3, engine.quat, support.step

--- The height of whatever is at a place on the ground.
local function height_at(x, z)
  local hit = engine.physics.raycast(vec3(x, 50, z or 0), -vec3.up)
  return hit and hit.point.y
end

describe("a collider", function()
  local spec

  before_each(function()
    spec = select(2, support.start())
  end)
  after_each(support.stop)

  it("follows its fields, and its object's scale and rotation", function()
    local object = support.object("Thing", vec3.zero)
    local box = object:add("BoxCollider")
    near(0.5, height_at(0))
    box.size, box.center = vec3(1, 2, 1), vec3(0, 1, 0)
    object.transform.scale = vec3(5, 3, 1)
    near(6, height_at(2.4))
    object.transform.rotation = quat.axis_angle(vec3(0, 0, 1), math.pi / 2)
    near(2.5, height_at(-5.9))
    assert.is_nil(height_at(0.1))
    box.enabled = false
    assert.is_nil(height_at(-1))
  end)

  it("stays round under an uneven scale", function()
    local ball, pill = support.object("Ball", vec3.zero), support.object("Pill", vec3(10, 0, 0))
    ball.transform.scale, pill.transform.scale = vec3(1, 2, 4), vec3(2, 3, 1)
    ball:add("SphereCollider")
    pill:add("CapsuleCollider")
    near(2 * 0.8, height_at(2 * 0.6), 1e-3)
    near(2 + 0.8, height_at(10.6), 1e-3)
  end)

  it("joins the body above it, which balances on all of them", function()
    support.box("Ledge", vec3(-5, -1, 0), vec3(10, 1, 10))
    local function plank(z, far)
      local root = support.object("Plank", vec3(0, 0, z))
      root:add("RigidBody")
      support.object("Near", vec3(-1, 0, 0), root):add("BoxCollider", { size = vec3(2, 1, 1) })
      support
        .object("Far", vec3(far / 2, 0, 0), root)
        :add("BoxCollider", { size = vec3(far, 1, 1) })
      return root.transform
    end
    local balanced, heavy = plank(-2, 1.8), plank(2, 2.4)
    step(240)
    near(vec3(0, 0, -2), balanced.position, 0.02)
    assert.is_true(heavy.position.y < -2)
  end)

  it("leaves and joins bodies as its parent changes", function()
    support.floor()
    local body, transform = support.body("Box", vec3(0, 2.5, 0))
    local leg = support.object("Leg", vec3(0, -1.5, 0), body.object)
    leg:add("BoxCollider", { size = vec3(1, 2, 1) })
    step(30)
    near(2.5, transform.position.y, 0.01)

    leg.parent = nil
    leg.transform.position = vec3(5, 10, 0)
    step(120)
    near(0.5, transform.position.y, 0.01)
    near(11, height_at(5))
  end)

  it("is a mesh's very triangles, or their hull", function()
    local valley = engine.mesh({
      positions = { -2, 2, -5, -2, 2, 5, 0, 0, 5, 0, 0, -5, 2, 2, 5, 2, 2, -5 },
      indices = { 1, 2, 3, 1, 3, 4, 4, 3, 5, 4, 5, 6 },
    })
    support.object("Hollow", vec3.zero):add("MeshCollider", { mesh = valley })
    support.object("Filled", vec3(10, 0, 0)):add("ConvexCollider", { mesh = valley })
    local _, low = support.body("Sphere", vec3(0, 4, 1))
    local _, high = support.body("Sphere", vec3(10, 4, 1))
    step(120)
    near(0.5 * math.sqrt(2), low.position.y, 0.01)
    near(2.5, high.position.y, 0.01)
  end)

  it("takes the renderer's mesh, and its hull on a dynamic body", function()
    support.floor()
    local body, transform = support.body("Mesh", vec3(0, 0.6, 0))
    body.object:add("MeshRenderer", { mesh = "builtin:cone" })
    step(240)
    near(vec3(0, 0.5, 0), transform.position, 0.02)
    near(0.5, height_at(0.25), 0.03)
  end)

  it("warns when it has no mesh to take", function()
    support.object("Empty", vec3.zero):add("MeshCollider")
    step(3)
    assert.matches("MeshCollider on 'Empty' has no mesh", table.remove(spec.logged))
  end)

  it("follows a mesh that changes", function()
    local function level(y)
      return { positions = { -9, y, -9, 0, y, 9, 9, y, -9 } }
    end
    local mesh = engine.mesh(level(1))
    support.object("Ground", vec3.zero):add("MeshCollider", { mesh = mesh })
    near(1, height_at(0))
    mesh:set(level(4))
    near(4, height_at(0))
  end)

  it("leaves no corner out of a hull that has several in a row along an edge", function()
    local SIDES, RINGS = 10, 5
    for trial = 1, 40 do
      local lean = quat.euler(math.sin(trial) / 10, trial, math.cos(3 * trial) / 10)
      local positions, indices = {}, {}
      for index = 0, SIDES * RINGS - 1 do
        local angle, height = index * 2 * math.pi / SIDES, math.floor(index / SIDES) / 4 - 0.5
        positions[index + 1] = lean * vec3(math.cos(angle), height, math.sin(angle))
      end
      for index = 1, SIDES * (RINGS - 1) - 1 do
        table.move({ index, index + SIDES, index + 1 }, 1, 3, #indices + 1, indices)
      end
      local pile = support.object("Pile", vec3.zero)
      pile:add(
        "ConvexCollider",
        { mesh = engine.mesh({ positions = positions, indices = indices }) }
      )
      for _, corner in ipairs(positions) do
        near(corner, assert(engine.physics.raycast(corner * 2, -corner)).point, 0.002)
      end
      pile:destroy()
      step()
    end
  end)

  it("lets a box slide over the seams of a flat mesh", function()
    local ground = support.object("Ground", vec3.zero)
    ground.transform.scale = vec3(40, 1, 40)
    ground:add("MeshCollider", { mesh = "builtin:plane", friction = 0 })
    local body, transform = support.body("Box", vec3(-10, 0.5, 0.3))
    body.velocity = vec3(10, 0, 0)
    step(120)
    near(vec3(10, 0.5, 0.3), transform.position, 0.03)
  end)

  it("lets a ball roll straight over the seams of a flat mesh", function()
    local positions, indices = {}, {}
    for x = 0, 20 do
      table.insert(positions, vec3(x, 0, -1))
      table.insert(positions, vec3(x, 0, 1))
      for _, corner in ipairs(x > 0 and { -1, 0, 1, 1, 0, 2 } or {}) do
        table.insert(indices, 2 * x + corner)
      end
    end
    local mesh = engine.mesh({ positions = positions, indices = indices })
    support.object("Ground", vec3.zero):add("MeshCollider", { mesh = mesh })
    local body, transform = support.body("Sphere", vec3(1, 0.5, 0), { angular_damping = 0 })
    body.velocity = vec3(7, 0, 0)
    for _ = 1, 150 do
      step()
      near(0.5, transform.position.y, 0.001)
    end
    near(vec3(7 * 5 / 7, 0, 0), body.velocity, 0.05)
  end)

  it("survives a scale of zero, or a vast one", function()
    support.floor()
    local _, flat = support.body("Box", vec3(0, 1, 0))
    flat.scale = vec3.zero
    support.box("Vast", vec3(0, 1e30, 0), vec3(1e30, 1e30, 1e30), { size = vec3(1e300, 0, -1) })
    step(120)
    near(0, flat.position.y, 0.01)
  end)

  it("passes through the layers that it is told to", function()
    support.floor().layer = "wall"
    local ghost, falling = support.body("Box", vec3(0, 0.5, 0))
    local _, staying = support.body("Box", vec3(3, 0.5, 0))
    ghost.object.layer = "ghost"
    step(200)
    near(0.5, falling.position.y, 0.01)
    engine.physics.set_layers_collide("wall", "ghost", false)
    step(60)
    assert.is_true(falling.position.y < -4)
    near(0.5, staying.position.y, 0.01)
  end)
end)

describe("project.json's ignored_collisions", function()
  after_each(support.stop)

  it("parts two layers, and names one that does not exist", function()
    local _, spec = support.start({
      ["project.json"] = [[{
        "layers": ["ghost"],
        "ignored_collisions": {"ghost": ["default", "gost"]}
      }]],
    })
    support.floor()
    local body = support.body("Box", vec3(0, 0.5, 0))
    body.object.layer = "ghost"
    step(60)
    near(-9.81, body.velocity.y)
    assert.matches("^project.json.*no layer 'gost'.*ghost", table.remove(spec.logged))
  end)
end)
