local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.physics")

local vec3, quat, step = engine.vec3, engine.quat, support.step

local HOOK, LINK = vec3(0, 30, 0), 0.5

--- Unit cubes of those masses from the floor up, each turned. Returns the top one.
local function stack(shape, masses, x)
  local body, transform
  for level, mass in ipairs(masses) do
    local mesh = shape == "Convex" and "builtin:cube" or nil
    body, transform = support.body(shape, vec3(x, level - 0.5, 0), { mass = mass }, { mesh = mesh })
    transform.rotation = quat.euler(0, level / 2, 0)
  end
  return body, transform
end

--- Links of 1 kg from the hook along `way`, the last of which has 100. Returns that one.
local function chain(kind, count, way)
  local above, body
  for link = 1, count do
    local position, last = HOOK + way * (link - 0.5) * LINK, link == count
    local size = vec3.one * (last and 0.4 or 0.1)
    body = support.body("Box", position, { mass = last and 100 or 1 }, { size = size })
    local joint = body.object:add(kind, { connected = above })
    if kind == "HingeJoint" then
      joint.anchor, joint.axis = -way * LINK / 2, vec3(0, 0, 1)
    elseif kind == "SpringJoint" then
      joint.connected_anchor = above and vec3.zero or HOOK
      joint.length, joint.stiffness, joint.damping = above and LINK or LINK / 2, 1e6, 100
    end
    above = body.object
  end
  return body, body.object.transform
end

for _, rate in ipairs({ 30, 60, 144 }) do
  describe(("a heavy body at %d steps a second"):format(rate), function()
    before_each(function()
      support.start()
      engine.time.fixed_step = 1 / rate
    end)
    after_each(support.stop)

    it("rests on light ones, and sleeps", function()
      support.floor()
      local stacks = {
        { 1, 100 },
        { 1, 1000 },
        { 1, 1, 1, 1, 1, 100 },
        { 1, 100, 1, 100 },
        { 1, 3, 9, 27, 81 },
      }
      local tops = {}
      for index, masses in ipairs(stacks) do
        tops[index] = stack(index % 2 == 0 and "Convex" or "Box", masses, 5 * index)
      end
      step(240)
      for index, top in ipairs(tops) do
        near(vec3(5 * index, #stacks[index] - 0.5, 0), top.object.transform.position, 0.01)
        assert.is_true(top.sleeping)
      end
    end)

    it("keeps still on a light one whose corners are on the edges of wide triangles", function()
      local ground = support.object("Ground", vec3.zero)
      ground.transform.scale = vec3(60, 1, 60)
      ground:add("MeshCollider", { mesh = "builtin:plane" })
      local tops = {}
      for along = -24, 24, 4 do
        for _, side in ipairs({ -1, 1 }) do
          local place = vec3(along + 2, 0.5, side * (along + 2))
          support.body("Box", place)
          local _, top = support.body("Box", place + vec3(0.1, 1, 0), { mass = 100 })
          top.rotation = quat.euler(0, along, 0)
          tops[top] = top.position
        end
      end
      for _ = 1, 60 do
        step()
        for top, start in pairs(tops) do
          near(start, top.position, 0.001)
        end
      end
    end)

    it("keeps still on a small one of like mass, or on two", function()
      support.floor()
      local tops = {}
      for column, masses in ipairs({ { 1, 1 }, { 1, 1.5 }, { 1, 2 }, { 1, 1, 1 } }) do
        for trial = 1, 3 do
          local transform
          for level, mass in ipairs(masses) do
            local offset = vec3(math.sin(level * trial), 0, math.cos(level + trial)) * 0.005
            local place = vec3(column, (level - 0.5) * 0.05, trial) + offset
            transform = support.body("Box", place, { mass = mass }).object.transform
            transform.scale = vec3.one * 0.05
            transform.rotation = quat.euler(0, level * level * trial / 10, 0)
          end
          tops[transform] = transform.position
        end
      end
      step(120)
      for top, start in pairs(tops) do
        near(start, top.position, 0.002)
      end
    end)

    it("stands near the rim of a light drum, on any side", function()
      support.floor()
      local tops = {}
      for index = 1, 8 do
        local middle = vec3(3 * index, 0.5, 0)
        support.body("Convex", middle, {}, { mesh = "builtin:cylinder" })
        local place = middle + quat.euler(0, index / 5, 0) * vec3(0.42, 1, 0)
        tops[support.body("Box", place, { mass = 100 })] = place
      end
      step(90)
      for body, place in pairs(tops) do
        near(place, body.object.transform.position, 0.005)
      end
    end)

    it("lands on a small, light one without pressing it through a mesh", function()
      local ground = support.object("Ground", vec3.zero)
      ground.transform.scale = vec3(20, 1, 20)
      ground:add("MeshCollider", { mesh = "builtin:plane" })
      local _, light = support.body("Box", vec3(0, 0.15, 0), {}, { size = vec3(0.5, 0.3, 0.5) })
      local _, heavy = support.body("Box", vec3(0.1, 2, 0), { mass = 100 })
      step(180)
      near(vec3(0, 0.15, 0), light.position, 0.01)
      near(vec3(0.1, 0.8, 0), heavy.position, 0.01)
    end)

    it("rolls on light rollers, twice as far as they go", function()
      support.floor()
      local roller
      for _, x in ipairs({ -1, 1 }) do
        roller = select(2, support.body("Capsule", vec3(x, 0.2, 0), {}, { radius = 0.2 }))
        roller.rotation = quat.euler(math.pi / 2, 0, 0)
      end
      local size = vec3(6, 0.5, 1)
      local slab, moved = support.body("Box", vec3(0, 0.65, 0), { mass = 100 }, { size = size })
      slab.velocity = vec3(1, 0, 0)
      step(60)
      near(0.99, slab.velocity.x, 0.01)
      near(0.65, moved.position.y, 0.001)
      near(1 + moved.position.x / 2, roller.position.x, 0.01)
    end)

    it("swings from a chain of light links without stretching it", function()
      local _, weight = chain("HingeJoint", 10, vec3(1, 0, 0))
      local farthest = 0
      for _ = 1, 150 do
        step()
        near(0, math.max(0, weight.position:distance(HOOK) - 9.5 * LINK), 0.15)
        farthest = math.min(farthest, weight.position.x)
      end
      near(-9.5 * LINK, farthest, 0.2)
    end)

    it("hangs from light bodies on springs by Hooke's law", function()
      local body, weight = chain("SpringJoint", 4, -vec3.up)
      body.velocity = vec3(0.5, 0, 0)
      step(180)
      near(3.5 * LINK + 4 * 1000 / 1e6, weight.position:distance(HOOK), 0.005)
    end)

    it("swings on springs in exactly the same way each time", function()
      local ends = {}
      for trial = 1, 4 do
        support.stop()
        support.start()
        engine.time.fixed_step = 1 / rate
        local body, weight = chain("SpringJoint", 4, -vec3.up)
        body.velocity = vec3(0.5, 0, 0)
        step(20)
        ends[trial] = weight.position
        assert.equal(ends[1], ends[trial])
      end
    end)

    it("is held out level by light bodies that are fixed to it", function()
      local _, weight = chain("FixedJoint", 3, vec3(1, 0, 0))
      step(120)
      near(HOOK + vec3(2.5 * LINK, 0, 0), weight.position, 0.005)
    end)
  end)
end

describe("a load", function()
  before_each(function()
    support.start()
  end)
  after_each(support.stop)

  it("of twenty equal boxes stands", function()
    support.floor()
    local top
    for level = 0, 19 do
      top = select(2, support.body("Box", vec3(0, 0.5 + level, 0)))
    end
    step(300)
    near(vec3(0, 19.5, 0), top.position, 0.02)
  end)

  for _, shape in ipairs({ "Box", "Convex" }) do
    it(("of a few small, askew %s bodies stays where it is, and sleeps"):format(shape), function()
      support.floor()
      local tops = {}
      for count = 2, 6 do
        for trial = 1, 3 do
          local body, transform
          for level = 1, count do
            local offset = vec3(math.sin(level * trial), 0, math.cos(level + trial)) * 0.02
            local place = vec3(2 * count, level * 0.201 - 0.1, 2 * trial) + offset
            local mesh = shape == "Convex" and "builtin:cube" or nil
            body, transform = support.body(shape, place, {}, { mesh = mesh })
            transform.scale = vec3.one * 0.2
            transform.rotation = quat.euler(0, level * level * trial / 10, 0)
          end
          tops[body] = transform.position - vec3(0, count * 0.001, 0)
        end
      end
      step(180)
      for body, place in pairs(tops) do
        near(place, body.object.transform.position, 0.004)
        assert.is_true(body.sleeping)
      end
    end)
  end

  it("is held by light bodies among hundreds of others", function()
    support.floor()
    for index = 0, 199 do
      local x, y, z = index % 10, math.floor(index / 100), math.floor(index / 10) % 10
      support.body("Box", vec3(1.01 * x, y + 0.5, 1.01 * z))
    end
    local _, heavy = support.body("Box", vec3(0, 2.6, 0), { mass = 100 })
    step(150)
    near(vec3(0, 2.5, 0), heavy.position, 0.02)
  end)

  it("breaks the joint above a light link only when it weighs more than that holds", function()
    local link = support.body("Box", vec3(0, -1, 0))
    local joint = link.object:add("HingeJoint", { anchor = vec3.up, break_force = 1100 })
    local weight = support.body("Box", vec3(0, -3, 0), { mass = 100 })
    weight.object:add("FixedJoint", { connected = link.object })
    step(60)
    assert.is_true(joint.enabled)
    weight.mass = 120
    step(5)
    assert.is_false(joint.enabled)
  end)
end)
