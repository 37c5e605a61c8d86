local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, step = engine.vec3, engine.quat, support.step

local LEVEL, TILTED = quat.identity, quat.euler(0.3, 0.7, 1.4)
local KINDS = { "box", "mesh", "hull", "mirrored mesh", "sheet" }

-- How high each rests, and its collider. Those that do not roll have no friction.
local BODIES = {
  { 0.05, "Sphere", { radius = 0.05 }, rolls = true },
  { 0.5, "Sphere", {}, rolls = true },
  { 0.2, "Capsule", { radius = 0.2 }, rolls = true, turn = quat.euler(math.pi / 2, 0, 0) },
  { 0.2, "Capsule", { radius = 0.2, friction = 0 }, turn = quat.euler(0, 0, math.pi / 2) },
  { 0.25, "Box", { size = vec3(0.5, 0.5, 0.5), friction = 0 } },
  { 0.25, "Box", { size = vec3(1.5, 0.5, 1.5), friction = 0 }, turn = quat.euler(0, 0.4, 0) },
  { 0.5, "Convex", { mesh = "builtin:cylinder", friction = 0 } },
}

--- A block of some kind, by the middle of its top.
local function block(kind, top, size, parent)
  local sheet = kind == "sheet"
  local object = support.object("Block", sheet and top or top - vec3(0, size.y / 2, 0), parent)
  object.transform.scale = kind == "mirrored mesh" and size * vec3(-1, 1, 1) or size
  if kind == "box" then
    object:add("BoxCollider")
  else
    local mesh = sheet and "builtin:plane" or "builtin:cube"
    object:add(kind == "hull" and "ConvexCollider" or "MeshCollider", { mesh = mesh })
  end
  return object
end

--- Two rows of tiles along X, which meet at Z = 0. With no kind, the kinds take turns.
local function tiles(kind, length, parent)
  for x = -1, length + 1 do
    for row = 0, 1 do
      local top = vec3(x, 0, 4 * row - 2)
      block(kind or KINDS[(x + 2 * row) % #KINDS + 1], top, vec3(1, 1, 4), parent)
    end
  end
end

--- Sends each body along X in a lane that `build` makes, and expects nothing to disturb it.
local function cross(build, speed, rotation)
  engine.physics.gravity = rotation * engine.physics.gravity
  local lanes = {}
  for index, kind in ipairs(BODIES) do
    local lane = support.object("Lane", vec3(0, 30 * index, 0))
    lane.transform.rotation = rotation
    build(lane, kind)
    local start = lane.transform:point_to_world(vec3(0.1, kind[1], -0.02))
    local body, transform = support.body(kind[2], start, { angular_damping = 0 }, kind[3])
    transform.rotation = rotation * (kind.turn or quat.identity)
    body.velocity = rotation * vec3(speed, 0, 0)
    body.angular_velocity = rotation * vec3(0, 0, kind.rolls and -speed / kind[1] or 0)
    lanes[index] = { lane.transform, body }
  end
  for _ = 1, 60 do
    step()
    for index, lane in ipairs(lanes) do
      local position = lane[1]:point_from_world(lane[2].object.transform.position)
      near(BODIES[index][1], position.y, 0.001)
    end
  end
  for _, lane in ipairs(lanes) do
    near(rotation * vec3(speed, 0, 0), lane[2].velocity, 0.005 * speed)
  end
end

describe("bodies of every shape", function()
  before_each(function()
    support.start()
  end)
  after_each(support.stop)

  for _, kind in ipairs(KINDS) do
    it("cross a floor as if it were one, when each tile is a " .. kind, function()
      cross(function(lane)
        tiles(kind, 7, lane)
      end, 7, LEVEL)
    end)
  end

  for _, case in ipairs({ { 0.7, 60 }, { 7, 30 }, { 7, 144 }, { 30, 60 } }) do
    local speed, rate = case[1], case[2]
    it(("cross mixed, tilted tiles at %g m/s and %d steps a second"):format(speed, rate), function()
      engine.time.fixed_step = 1 / rate
      cross(function(lane)
        tiles(nil, speed + 1, lane)
      end, speed, TILTED)
    end)
  end

  for _, motion in ipairs({ "static", "kinematic", "dynamic" }) do
    it("cross the tiles of one mirrored body that is " .. motion, function()
      cross(function(lane)
        local floor = support.object("Floor", vec3.zero, lane)
        floor.transform.scale = vec3(1, 1, -1)
        floor:add("RigidBody", { motion = motion, mass = 1e6, gravity_scale = 0 })
        tiles(nil, 7, floor)
      end, 7, TILTED)
    end)
  end

  for _, kind in ipairs({ "box", "sheet" }) do
    it("do not catch on the facets of a half-pipe, when each is a " .. kind, function()
      local middle, facets, crates = vec3(0, 3, 0), 48, {}
      for index = 0, facets do
        local facet = support.object("Facet", middle)
        facet.transform.rotation = quat.euler(0, 0, math.pi * (index / facets - 0.5))
        block(kind, vec3(0, -3, 0), vec3(6 * math.tan(math.pi / facets / 2), 0.2, 40), facet)
      end
      for index = 1, 12 do
        local tilt = quat.euler(0, 0, index / 100 - 1.3)
        local start = middle + tilt * vec3(0, -2.77, 3 * index - 19)
        local values = { size = vec3(0.4, 0.4, 0.4), friction = 0 }
        local body, transform = support.body("Box", start, {}, values)
        transform.rotation = tilt * quat.euler(0, index % 2 * index, 0)
        crates[body] = 0
      end
      for _ = 1, 180 do
        step()
        for body, before in pairs(crates) do
          -- The height that its speed would take it to.
          crates[body] = body.object.transform.position.y + body.velocity:length() ^ 2 / 20
          assert.is_true(crates[body] > before - 0.05)
        end
      end
    end)
  end

  it("do not catch on the triangles of rolling ground", function()
    local positions, indices, columns, rows = {}, {}, 50, 70
    for index = 0, columns * rows - 1 do
      local x, z = index % columns / 2, math.floor(index / columns) / 2
      positions[index + 1] = vec3(x, 0.3 * math.sin(x / 2) * math.cos(z / 3), z)
      if index % columns > 0 and index >= columns then
        for _, back in ipairs({ columns + 1, 1, columns, columns, 1, 0 }) do
          table.insert(indices, index + 1 - back)
        end
      end
    end
    local mesh = engine.mesh({ positions = positions, indices = indices })
    support.object("Ground", vec3.zero):add("MeshCollider", { mesh = mesh })
    local speeds = {}
    for index = 1, 10 do
      local values = { size = vec3(0.6 + index / 20, 0.4, 0.6), friction = 0 }
      speeds[support.body("Box", vec3(1, 0.4, 3 * index), { velocity = vec3(5, 0, 0) }, values)] = 5
    end
    for _ = 1, 240 do
      step()
      for body, before in pairs(speeds) do
        speeds[body] = body.velocity.x
        near(before, speeds[body], 0.5)
      end
    end
  end)

  it("cross tiles that overlap, are turned, or are a little out of line", function()
    cross(function(lane)
      for x = -1, 8 do
        local top = vec3(x, -0.0004 * (x % 2), 0)
        block(KINDS[x % #KINDS + 1], top, vec3(3, 1, 3), lane).transform.rotation =
          quat.euler(0, x, 0)
      end
    end, 7, LEVEL)
  end)
end)

describe("a body", function()
  before_each(function()
    support.start()
  end)
  after_each(support.stop)

  local function crate(position, velocity)
    local body, transform = support.body("Box", position, {}, { friction = 0 })
    body.velocity = velocity
    return body, transform
  end

  for _, kind in ipairs({ "box", "mesh", "hull", "mirrored mesh" }) do
    it("slides along the floor and a wall whose seams line up, each piece a " .. kind, function()
      engine.physics.gravity = vec3(0, -10, -5)
      tiles(kind, 16)
      for x = -1, 17 do
        block(kind, vec3(x, 2, -1), vec3(1, 2, 1))
      end
      local box = crate(vec3(0, 0.5, 0), vec3(7, 0, 0))
      local ball = support.body("Sphere", vec3(2, 0.5, 0), {}, { friction = 0 })
      ball.velocity = vec3(7, 0, 0)
      step(120)
      near(vec3(14, 0.5, 0), box.object.transform.position, 0.005)
      near(vec3(16, 0.5, 0), ball.object.transform.position, 0.005)
    end)

    it("is stopped by a step of 1 cm and falls off an edge, each piece a " .. kind, function()
      tiles(kind, 4)
      block(kind, vec3(4, 0.01, -2), vec3(1, 1, 4))
      block(kind, vec3(4, 0.01, 2), vec3(1, 1, 4))
      local _, stopped = crate(vec3(2, 0.5, 0), vec3(0.5, 0, 0))
      local _, fallen = crate(vec3(0, 0.5, 0), vec3(-2, 0, 0))
      step(240)
      assert.is_true(stopped.position.x < 3.01)
      assert.is_true(fallen.position.y < -10)
    end)

    it("lands on a seam as it would on a slab, each piece a " .. kind, function()
      tiles(kind, 12)
      local bodies = {}
      for index = 0, 5 do
        bodies[index] = crate(vec3(2 * index + 0.001 * index ^ 2, 1 + index, 0.49), vec3.zero)
        bodies[index].object.transform.rotation = quat.euler(0, 0, index % 2 * 0.3)
      end
      step(120)
      for index = 0, 5 do
        local position = bodies[index].object.transform.position
        near(vec3(2 * index + 0.001 * index ^ 2, 0.5, 0.49), position, 0.02)
      end
    end)

    it("goes from the floor up a ramp without catching its foot, as a " .. kind, function()
      tiles(kind, 3)
      local foot, slope = support.object("Foot", vec3(4.5, 0, 0)), 0.1
      foot.transform.rotation = quat.euler(0, 0, slope)
      block(kind, vec3(10, 0, 0), vec3(20, 1, 8), foot)
      local box = crate(vec3(0.03, 0.5, 1), vec3(7, 0, 0))
      local ball = support.body("Sphere", vec3(0.03, 0.5, -1), {}, { friction = 0 })
      ball.velocity = vec3(7, 0, 0)
      step(90)
      for _, body in ipairs({ box, ball }) do
        local risen = body.object.transform.position.y - 0.5
        near(math.sqrt(7 ^ 2 - 2 * 10 * risen), body.velocity:length(), 0.15)
        near(0.5, foot.transform:point_from_world(body.object.transform.position).y, 0.005)
      end
    end)
  end

  it("runs along rails that are laid in lengths", function()
    for x = -1, 16 do
      for _, z in ipairs({ -0.3, 0.3 }) do
        local rail = support.box("Rail", vec3(x, 0, z), vec3(1, 0.1, 0.1))
        rail.transform.rotation = quat.euler(math.pi / 4, 0, 0)
      end
    end
    local box, slid = crate(vec3(0, 0.6, 0), vec3.zero)
    local ball, rolled = support.body("Sphere", vec3(2, 0.5, 0), {}, { friction = 0 })
    step(60)
    local starts = { slid.position, rolled.position }
    box.velocity, ball.velocity = vec3(7, 0, 0), vec3(7, 0, 0)
    step(120)
    near(starts[1] + vec3(14, 0, 0), slid.position, 0.01)
    near(starts[2] + vec3(14, 0, 0), rolled.position, 0.01)
  end)

  it("comes to rest in a gap between two tiles, if it fits", function()
    block("mesh", vec3(-0.8, 0, 0), vec3.one)
    block("box", vec3(0.8, 0, 0), vec3.one)
    local _, ball = support.body("Sphere", vec3(0.1, 0.6, 0))
    step(240)
    near(vec3(0, 0.4, 0), ball.position, 0.005)
  end)
end)
