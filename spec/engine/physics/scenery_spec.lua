-- Hundreds of still colliders that come in one step are kept apart from Bullet's own bodies.

local engine = require("engine")
local physics = require("spec.support.physics")

local vec3 = engine.vec3

local ACROSS = 20

describe("a level of many still colliders", function()
  local spec

  before_each(function()
    spec = select(2, physics.start())
  end)
  after_each(physics.stop)

  --- Tiles of a metre whose tops are at 0, by their X and Z, and the object above them all.
  local function level(shape, values)
    local top, tiles = physics.object("Level", vec3.zero), {}
    for x = 1, ACROSS do
      tiles[x] = {}
      for z = 1, ACROSS do
        tiles[x][z] = physics.object(x .. " " .. z, vec3(x, -0.5, z), top)
        tiles[x][z]:add((shape or "Box") .. "Collider", values)
      end
    end
    return tiles, top
  end

  local function under(x, z)
    local hit = engine.physics.raycast(vec3(x, 5, z), vec3(0, -1, 0), { distance = 20 })
    return hit and hit.object.name, hit and hit.point.y
  end

  local function sleeper(position)
    local body, transform = physics.body("Box", position)
    physics.pass(4)
    assert.is_true(body.sleeping)
    return transform
  end

  for _, shape in ipairs({ "Box", "Mesh", "Convex" }) do
    it("of the shape " .. shape .. " carries a ball across it, and answers rays", function()
      level(shape, shape ~= "Box" and { mesh = "builtin:cube" } or nil)
      local body, ball = physics.body("Sphere", vec3(2, 0.5, 7.3))
      body.velocity = vec3(8, 0, 0)
      physics.pass(2)
      assert.is_true(ball.position.x > 10)
      assert.near(0.5, ball.position.y, 0.02)
      for x = 1, ACROSS do
        assert.equal(x .. " 19", (under(x + 0.45, 18.55)))
      end
      assert.is_nil(under(0.45, 19))
    end)
  end

  it("is found to the tips of pieces that are turned, stretched and off centre", function()
    local function tips(together)
      local top, found = physics.object("Level", vec3.zero), {}
      top.transform.scale = vec3(1, 1, 3)
      for index = 1, 300 do
        local piece = physics.object("Piece", vec3(index * 20, 0, 0), top)
        piece.transform.rotation = engine.quat.axis_angle(vec3(1, 2, 3):normalized(), index)
        piece.transform.scale = vec3(index % 2 == 0 and -2 or 2, 0.5, 1)
        local shape = ({ "Box", "Sphere", "Capsule", "Convex", "Mesh" })[index % 5 + 1]
        local mesh = index % 5 > 2 and "builtin:cylinder" or nil
        piece:add(shape .. "Collider", { center = vec3(0.5, 1, 0), mesh = mesh })
        if not together then
          under(0, 0)
        end
      end
      for index = 1, 300 do
        for offset = -60, 60 do
          found[#found + 1] = select(2, under(index * 20 + offset % 11 / 2 - 2.5, offset / 10))
            or 99
        end
      end
      top:destroy()
      physics.step(1)
      return table.concat(found, " ")
    end
    local alone = tips(false)
    assert.is_true(select(2, alone:gsub("%.", "")) > 3000)
    assert.is_true(alone == tips(true))
  end)

  it("stops a fast body, and a character walks on it", function()
    level()
    local body, bullet = physics.body("Sphere", vec3(5, 30, 5), { continuous = true })
    body.velocity = vec3(0, -600, 0)
    local walker = physics.object("Walker", vec3(3, 1.2, 12))
    local character = walker:add("CharacterController")
    physics.pass(0.5)
    character.velocity = vec3(4, 0, 0)
    physics.pass(2)
    assert.near(0.5, bullet.position.y, 0.02)
    assert.near(11, walker.transform.position.x, 0.1)
    assert.is_true(character.grounded)
  end)

  it("tells a piece what lands on it, and a moving trigger what it meets", function()
    local tiles = level()
    tiles[4][4]:add("Ear")
    physics.body("Sphere", vec3(4, 1, 4))
    local _, sensor = physics.body("Sphere", vec3(9, 5, 9), { motion = "kinematic" }, {
      trigger = true,
      radius = 0.2,
    })
    sensor.object:add("Ear")
    physics.pass(1)
    sensor.position = vec3(9, 0, 9)
    physics.step(2)
    assert.same({ "4 4 collision_enter Sphere", "Sphere trigger_enter 9 9" }, spec.heard)
  end)

  it("drops a sleeper when the piece under it goes, moves or stops meeting it", function()
    local tiles = level()
    for index, change in ipairs({
      function(tile)
        tile:destroy()
      end,
      function(tile)
        tile.transform.position = vec3(50, -0.5, 50)
      end,
      function(tile)
        tile.layer = "ghost"
      end,
    }) do
      engine.physics.set_layers_collide("ghost", "default", false)
      local box = sleeper(vec3(4 * index, 0.5, 5))
      box.scale = vec3(0.5, 1, 0.5)
      physics.pass(4)
      change(tiles[4 * index][5])
      physics.pass(1)
      assert.is_true(box.position.y < -2, index)
    end
    assert.equal("8 5", (under(50, 50)))
    assert.is_nil(under(8, 5))
  end)

  it("wakes a sleeper that it appears around, and is gone when it is hidden", function()
    physics.box("Low", vec3(5, -0.7, 5))
    local box = sleeper(vec3(5, 0.3, 5))
    local _, top = level()
    physics.pass(2)
    assert.near(0.5, box.position.y, 0.02)
    top.enabled = false
    physics.pass(2)
    assert.near(0.3, box.position.y, 0.02)
    assert.is_nil(under(12, 12))
  end)

  it("plays out the same whatever queries have looked at", function()
    local function play(looks)
      level()
      for index = 1, looks do
        under(ACROSS - index % ACROSS, index / ACROSS)
      end
      local boxes, ends = {}, {}
      for index = 1, 12 do
        boxes[index] = select(2, physics.body("Box", vec3(9 + index / 5, index * 1.1, 9.4)))
      end
      physics.pass(3)
      for index, box in ipairs(boxes) do
        ends[index] = ("%a %a %a"):format(box.position:unpack())
      end
      return ends
    end
    local unseen = play(0)
    physics.stop()
    spec = select(2, physics.start())
    assert.same(unseen, play(ACROSS * ACROSS))
  end)
end)
